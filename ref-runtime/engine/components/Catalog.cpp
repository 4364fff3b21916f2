// The one list of component types. Add a new type here.
#include "components/Catalog.h"

#include "components/Parts.h"
#include "components/Pilots.h"
#include "components/Scenery.h"

namespace engine {
namespace {

struct Entry {
  const char *Type;
  Ref<Component> (*Make)();
};

template <class T> constexpr Entry entry() {
  return {T::Type, []() -> Ref<Component> { return mmake<T>(); }};
}

constexpr Entry Catalog[] = {
    entry<Aircraft>(),  entry<Surface>(), entry<ControlSurface>(),
    entry<Propeller>(), entry<Wheel>(),   entry<Stick>(),
    entry<Autopilot>(), entry<Wind>(),    entry<Camera>(),
    entry<Forest>(),
};

} // namespace

std::vector<std::string> componentTypes() {
  std::vector<std::string> Names;
  for (const Entry &Known : Catalog)
    Names.emplace_back(Known.Type);
  return Names;
}

Ref<Component> makeComponent(const std::string &Type) {
  for (const Entry &Known : Catalog)
    if (Type == Known.Type)
      return Known.Make();
  return nullptr;
}

} // namespace engine
