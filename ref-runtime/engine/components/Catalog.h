// The types of component that a file can name.
#ifndef ENGINE_COMPONENTS_CATALOG_H
#define ENGINE_COMPONENTS_CATALOG_H

#include "scene/Component.h"

#include <string>
#include <vector>

namespace engine {

std::vector<std::string> componentTypes();

/// Null if \p Type is not one of componentTypes().
Ref<Component> makeComponent(const std::string &Type);

} // namespace engine

#endif
