//===- SourceFinder.cpp - From the paths in an object to files here -------===//

#include "linked/SourceFinder.h"
#include "support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace odr {

/// The working folder may turn out to be the top of the file system.
constexpr size_t MaxSubfolders = 2000;

SourceFinder::SourceFinder(ArrayRef<std::string> Folders) {
  StringSet<> Seen;
  for (const std::string &Folder : Folders)
    if (Seen.insert(Folder).second)
      Bases.push_back(Folder);
  for (size_t I = 0; I < Bases.size(); ++I)
    if (std::string Parent = sys::path::parent_path(Bases[I]).str();
        !Parent.empty() && Seen.insert(Parent).second)
      Bases.push_back(std::move(Parent));
}

const std::string &SourceFinder::realPath(const std::string &Path) {
  auto [Entry, New] = RealPaths.try_emplace(Path);
  if (New && sys::fs::is_regular_file(Path))
    Entry->second = resolvePath("", Path);
  return Entry->second;
}

/// Whether Path holds what the compiler read.
bool SourceFinder::isIntact(const SourceFile &File, const std::string &Path) {
  if (realPath(Path).empty())
    return false;
  auto [Entry, New] = Hashes.try_emplace(realPath(Path));
  if (New)
    if (auto Buffer = MemoryBuffer::getFile(Path))
      Entry->second = xxh3_64bits((*Buffer)->getBuffer());
  return Entry->second == File.Hash;
}

/// Tries ever shorter ends of the path. An end is believed only if the contents
/// agree, or if it is a whole relative path: the file may have been edited.
std::optional<SourceFinder::Move> SourceFinder::search(const SourceFile &File) {
  auto [Entry, New] = Searched.try_emplace({File.Path, File.Hash});
  if (!New)
    return Entry->second;
  StringRef Path = File.Path;
  for (StringRef End = Path.ltrim('/'); !End.empty();
       End = End.split('/').second)
    for (const std::string &Base : Bases)
      if (isIntact(File, joinPath(Base, End)))
        return Entry->second = Move{Path.drop_back(End.size()).str(), Base};
  if (sys::path::is_relative(Path))
    for (const std::string &Base : Bases)
      if (!realPath(joinPath(Base, Path)).empty())
        return Entry->second = Move{"", Base};
  return std::nullopt;
}

/// A recursive Make compiles in folders that no binary lies in.
std::optional<SourceFinder::Move>
SourceFinder::searchBelow(const SourceFile &File) {
  if (!Subfolders) {
    std::vector<std::string> &All = Subfolders.emplace(1, Bases.front());
    for (size_t I = 0; I < All.size() && All.size() < MaxSubfolders; ++I) {
      size_t First = All.size();
      std::error_code Failure;
      for (sys::fs::directory_iterator It(All[I], Failure), End;
           !Failure && It != End; It.increment(Failure))
        if (It->type() == sys::fs::file_type::directory_file &&
            !sys::path::filename(It->path()).starts_with("."))
          All.push_back(It->path());
      std::sort(All.begin() + First, All.end());
    }
  }
  for (const std::string &Folder : *Subfolders)
    if (std::string Path = joinPath(Folder, File.Path);
        sys::fs::exists(Path) && isIntact(File, Path))
      return Move{"", Folder};
  return std::nullopt;
}

void SourceFinder::resolve(Summary &S) {
  // The files of one unit mostly moved together.
  SmallVector<Move, 2> Moves;
  auto Apply = [](const Move &M, StringRef Path) -> std::string {
    if (!Path.consume_front(M.From) || sys::path::is_absolute(Path))
      return "";
    return joinPath(M.To, Path);
  };
  auto Find = [&](const SourceFile &File, bool IsMain) -> std::string {
    bool IsRelative = sys::path::is_relative(File.Path);
    if (!IsRelative && !realPath(File.Path).empty())
      return realPath(File.Path);
    for (const Move &M : Moves)
      if (const std::string &Real = realPath(Apply(M, File.Path));
          !Real.empty())
        return Real;

    std::optional<Move> Found;
    if (IsRelative || !File.System)
      Found = search(File);
    if (IsMain && IsRelative &&
        !(Found && isIntact(File, Apply(*Found, File.Path))))
      if (std::optional<Move> Below = searchBelow(File))
        Found = std::move(Below);
    if (Found)
      return realPath(Apply(Moves.emplace_back(*Found), File.Path));
    for (const Move &M : Moves)
      if (std::string Moved = Apply(M, File.Path); !Moved.empty())
        return resolvePath("", Moved);
    return resolvePath(Bases.front(), File.Path);
  };
  for (SourceFile &File : drop_begin(S.Files)) {
    // A file that a build farm pasted in has the hash of its name.
    bool HasContents = File.Hash && File.Hash != xxh3_64bits(File.Path);
    File.Path = Find(File, /*IsMain=*/&File == &S.Files[1]);
    if (HasContents && !File.System && !realPath(File.Path).empty() &&
        !isIntact(File, File.Path))
      Edited.insert(File.Path);
  }
}

} // namespace odr
