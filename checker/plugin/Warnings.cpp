//===- Warnings.cpp - Findings that one unit is enough for ----------------===//

#include "plugin/Warnings.h"
#include "driver/Run.h"
#include "driver/SingleUnitSource.h"
#include "report/Causes.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace odr {

/// The text of the file that Where is said to be in. On a build farm there is
/// no such file, only its lines between the line markers of the input.
static std::string textAround(SourceLocation Where,
                              const SourceManager &Sources) {
  StringRef Name = Sources.getPresumedLoc(Where).getFilename();
  FileID File = Sources.getFileID(Where);
  StringRef Buffer = Sources.getBufferData(File);
  std::vector<StringRef> Lines;
  for (StringRef Line : llvm::split(Buffer, '\n')) {
    PresumedLoc Said = Sources.getPresumedLoc(
        Sources.getComposedLoc(File, Line.data() - Buffer.data()));
    // A #line directive can give any number.
    if (Said.isInvalid() || Said.getFilename() != Name ||
        Said.getLine() - 1 > Buffer.size())
      continue;
    Lines.resize(std::max<size_t>(Lines.size(), Said.getLine()));
    Lines[Said.getLine() - 1] = Line;
  }
  return llvm::join(Lines, "\n");
}

std::vector<CompilerMessage> messagesFor(const Summary &S, StringRef Bytes,
                                         CheckSet Checks,
                                         const LocationLog &Locations,
                                         const SourceManager &Sources) {
  auto Locate = [&](const Place &P) {
    for (const auto &[Stored, Where] : Locations)
      if (Stored.Line == P.Line && Stored.Column == P.Column &&
          S.Files[Stored.File].Path == P.Path)
        return Where;
    return SourceLocation();
  };

  SourceCache Texts([&](StringRef Path) -> std::optional<std::string> {
    for (const auto &[Stored, Where] : Locations)
      if (S.Files[Stored.File].Path == Path)
        return textAround(Where, Sources);
    return std::nullopt;
  });
  const std::string &Main = S.Files[1].Path;
  SingleUnitSource Source({llvm::sys::path::filename(Main).str(), Main, ""},
                          Bytes);
  RunOptions Options;
  Options.Checks = Checks;
  // Only a damaged summary makes a run fail, and this one is fresh.
  RunResult Result = llvm::cantFail(run(Source, Options, Texts));

  std::vector<CompilerMessage> Messages;
  for (const Warning &W :
       warningsFor(Result.Outcome.Findings, Result.Outcome.Fixes)) {
    Messages.push_back(
        {/*IsNote=*/false, Locate(W.Lead->Where),
         (W.Message + " [" + describe(W.Lead->Kind).Name + "]").str()});
    for (const Note &N : W.allNotes())
      Messages.push_back({/*IsNote=*/true, Locate(N.Where), N.Message});
  }
  return Messages;
}

} // namespace odr
