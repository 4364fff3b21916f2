// The cache of assets, and errors that lead back to the file that wanted one.
#include "scene/AssetRef.h"

#include "files/Disk.h"
#include "files/FileError.h"
#include "scene/Profile.h"

namespace engine {

Ref<const Asset> AssetLibrary::load(const std::string &Path,
                                    const AssetType &Type) {
  auto [Entry, IsNew] = Loaded.try_emplace({canonicalPath(Path), Type.Format});
  if (!IsNew && !Entry->second)
    throw FileError(Path,
                    "this " + std::string(Type.Format) + " contains itself");
  if (!IsNew)
    return Entry->second;

  ENGINE_ZONE("load asset");
  try {
    Document File(Path, Type.Format);
    Members Top(File);
    Ref<Asset> Read = Type.Read(Top, *this);
    Top.optional("comment", Json::String);
    Top.finish();
    Read->Path = Entry->first.first;
    Entry->second = Read;
  } catch (...) {
    Loaded.erase(Entry);
    throw;
  }
  return Entry->second;
}

Ref<const Asset> AssetLibrary::load(const Document &File, const Json &Named,
                                    const AssetType &Type) {
  std::string Path = resolvePath(Named.Text, File.path());
  if (!Loaded.count({Path, Type.Format}))
    if (std::string Reason = whyUnreadable(Path); !Reason.empty())
      File.fail(Named, "cannot read the " + std::string(Type.Format) + " '" +
                           Named.Text + "' at '" + Path + "': " + Reason);
  try {
    return load(Path, Type);
  } catch (const FileError &Error) {
    throw Error.withNote(File.placeOf(Named), "used here");
  }
}

} // namespace engine
