//===- Spelling.cpp - Names a header as the project would -----------------===//

#include "fix/Spelling.h"
#include "support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace odr {
namespace {

using Spellings = std::vector<std::string>;

std::string delimit(const Twine &Name, bool Angled) {
  return (Angled ? "<" + Name + ">" : "\"" + Name + "\"").str();
}

/// Follows the way in which File names other headers, in Header's folder or
/// else under one root with it: <engine/Ref.h> gives <engine/ActorRef.h>.
Spellings likeNeighbours(Workspace &W, StringRef File, StringRef Header,
                         bool SameFolder) {
  Spellings Result;
  for (const IncludeLine &Include : W.outline(File)->Includes) {
    std::string Other = W.resolve(File, Include);
    StringRef Root = Other;
    if (SameFolder &&
        sys::path::parent_path(Other) == sys::path::parent_path(Header))
      Result.push_back(delimit(
          Include.name().drop_back(sys::path::filename(Include.name()).size()) +
              sys::path::filename(Header),
          Include.angled()));
    else if (!SameFolder && Root.consume_back("/" + Include.name().str()) &&
             isWithin(Root, Header))
      Result.push_back(delimit(pathFrom(Root, Header), Include.angled()));
  }
  return Result;
}

/// How other files name Header, the most usual first.
Spellings likeOtherFiles(Workspace &W, StringRef Header) {
  std::map<std::string, unsigned> Uses;
  for (const auto &[Path, Line] : W.facts(Header).IncludedFrom)
    if (const FileOutline *Other = W.outline(Path))
      for (const IncludeLine &Include : Other->Includes)
        if (Include.Line == Line)
          ++Uses[Include.Spelling];
  Spellings Result;
  append_range(Result, make_first_range(Uses));
  sort(Result, [&](auto &A, auto &B) {
    return std::tie(Uses[B], A) < std::tie(Uses[A], B);
  });
  return Result;
}

/// The paths from the include folders, the shortest first.
Spellings fromFolders(Workspace &W, StringRef File, StringRef Header) {
  Spellings Result;
  for (const IncludeFolders *Folders : W.foldersOf(File))
    for (const std::string &Folder :
         concat<const std::string>(Folders->Quoted, Folders->Angled))
      if (isWithin(Folder, Header))
        Result.push_back(
            delimit(pathFrom(Folder, Header), W.facts(Header).System));
  sort(Result, [](StringRef A, StringRef B) {
    return std::pair(A.size(), A) < std::pair(B.size(), B);
  });
  return Result;
}

/// Whether every reader of File would get Header by this spelling.
bool reaches(Workspace &W, StringRef File, const std::string &Spelling,
             StringRef Header) {
  IncludeLine Include{0, Spelling};
  std::vector<const IncludeFolders *> Lists = W.foldersOf(File);
  if (Lists.empty())
    return W.resolve(File, Include) == Header;
  return all_of(Lists, [&](const IncludeFolders *Folders) {
    std::string Found = W.resolve(File, Include, *Folders);
    // The compiler has folders of its own, which no command names.
    return Found == Header || (Found.empty() && W.facts(Header).System);
  });
}

bool isPrivate(StringRef Header) {
  return any_of(make_range(sys::path::begin(Header), sys::path::end(Header)),
                [](StringRef Name) {
                  return Name == "bits" || Name == "detail" ||
                         Name == "internal" || Name.starts_with("__");
                });
}

/// Goes up from a library's private header to one that users may include.
StringRef publicHeaderFor(Workspace &W, StringRef Header) {
  std::set<StringRef> Seen;
  while (W.facts(Header).System && isPrivate(Header) &&
         Seen.insert(Header).second) {
    const auto &Includers = W.facts(Header).IncludedFrom;
    if (Includers.empty() || any_of(Includers, [&](const auto &From) {
          return !W.facts(From.first).System;
        }))
      break;
    Header = Includers.begin()->first;
  }
  return Header;
}

} // namespace

std::string spellInclude(Workspace &W, StringRef File, StringRef Header) {
  Header = publicHeaderFor(W, Header);
  StringRef Folder = sys::path::parent_path(File);
  std::string Relative = delimit(pathFrom(Folder, Header), false);

  Spellings Candidates = likeNeighbours(W, File, Header, /*SameFolder=*/true);
  append_range(Candidates, likeOtherFiles(W, Header));
  append_range(Candidates, likeNeighbours(W, File, Header, false));
  if (sys::path::parent_path(Header) == Folder)
    Candidates.push_back(Relative);
  append_range(Candidates, fromFolders(W, File, Header));

  for (const std::string &Spelling : Candidates)
    if (reaches(W, File, Spelling, Header))
      return Spelling;
  return Relative;
}

} // namespace odr
