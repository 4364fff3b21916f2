// Assets, the library that loads each one once, and references to them.
//
// An AssetRef shares its asset and is saved as the asset's path. A copy of an
// actor shares the assets of the original.
#ifndef ENGINE_SCENE_ASSETREF_H
#define ENGINE_SCENE_ASSETREF_H

#include "files/Document.h"

#include <refs/Ref.h>

#include <cstddef>
#include <map>
#include <string>

namespace engine {

using refs::Ref;

/// Read-only data from a file. A derived class has a `Format` name and a
/// constructor from the file's Members and the AssetLibrary.
class Asset : public refs::RefCounterable {
public:
  virtual ~Asset() = default;
  /// The canonical path of the file.
  const std::string &path() const { return Path; }

private:
  friend class AssetLibrary;
  std::string Path;
};

class AssetLibrary;

struct AssetType {
  const char *Format;
  Ref<Asset> (*Read)(Members &Top, AssetLibrary &Assets);
};

class AssetLibrary {
public:
  /// Reads the file unless it has been read, under any spelling of its path.
  /// Throws FileError.
  Ref<const Asset> load(const std::string &Path, const AssetType &Type);

  /// Loads the asset that the string \p Named of \p File refers to.
  Ref<const Asset> load(const Document &File, const Json &Named,
                        const AssetType &Type);

  std::size_t size() const { return Loaded.size(); }

private:
  /// By path and format. Null while the asset is being read.
  std::map<std::pair<std::string, std::string>, Ref<const Asset>> Loaded;
};

/// An AssetRef of any type, as loading and saving see it.
struct AssetField {
  Ref<const Asset> &Held;
  AssetType Type;
};

template <class T> class AssetRef {
public:
  AssetRef() = default;
  AssetRef(AssetLibrary &Assets, const std::string &Path)
      : Held(Assets.load(Path, type())) {}
  AssetRef(AssetLibrary &Assets, const Document &File, const Json &Named)
      : Held(Assets.load(File, Named, type())) {}

  const T *get() const { return static_cast<const T *>(Held.get()); }
  const T *operator->() const { return get(); }
  explicit operator bool() const { return get() != nullptr; }

  AssetField field() { return {Held, type()}; }

private:
  static AssetType type() {
    return {T::Format, [](Members &Top, AssetLibrary &Assets) -> Ref<Asset> {
              return mmake<T>(Top, Assets);
            }};
  }

  Ref<const Asset> Held;
};

} // namespace engine

#endif
