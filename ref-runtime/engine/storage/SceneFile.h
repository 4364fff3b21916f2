// Loads and saves scenes, and loads prototypes. See docs/scene-files.md.
#ifndef ENGINE_STORAGE_SCENEFILE_H
#define ENGINE_STORAGE_SCENEFILE_H

#include "scene/AssetRef.h"
#include "scene/Scene.h"

#include <cstddef>
#include <map>
#include <string>

namespace engine {

/// An actor that is kept outside every scene, to be copied into them.
class Prototype final : public Asset {
public:
  static constexpr const char *Format = "prototype";

  Prototype(Members &Top, AssetLibrary &Assets);
  ~Prototype() override;

  /// See Actor::instantiate.
  Ref<Actor> instantiate(const std::string &Id) const;

  /// Each id of the file, with the position of its object among the objects()
  /// of a copy. An actor that is itself a copy may have several.
  const std::map<std::string, std::size_t> &ids() const { return Ids; }

private:
  std::map<std::string, std::size_t> Ids;
  Ref<Actor> Original;
};

/// Throws FileError.
Ref<Scene> loadScene(const std::string &Path, AssetLibrary &Assets);

/// Writes atomically. If the scene would not load again, as when a link leads
/// out of it, throws FileError and leaves the old file alone.
void saveScene(Scene &World, const std::string &Path);

} // namespace engine

#endif
