//===- Warnings.cpp - Findings that one unit is enough for ----------------===//

#include "plugin/Warnings.h"
#include "analysis/Analysis.h"
#include "report/NoLint.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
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

static std::vector<Finding> findingsIn(const Summary &S, StringRef Bytes,
                                       CheckSet Checks) {
  // Without a revision, a unit cannot disagree with itself.
  if (Checks.empty() ||
      (S.Revisions.empty() && !Checks.has(Check::FragileSpecialization)))
    return {};
  AnalysisInput Input;
  Input.Units = {{llvm::sys::path::filename(S.Files[1].Path).str(), Bytes}};
  Input.Graph = {{{"", {0}}}, {{"", {0}, /*Assumed=*/true}}};
  Input.Checks = Checks;
  return llvm::cantFail(analyze(Input)).Findings;
}

std::vector<CompilerMessage> warningsFor(const Summary &S, StringRef Bytes,
                                         CheckSet Checks,
                                         const LocationLog &Locations,
                                         const SourceManager &Sources) {
  std::vector<Finding> Findings = findingsIn(S, Bytes, Checks);
  auto Locate = [&](const Place &P) {
    for (const auto &[Stored, Where] : Locations)
      if (Stored.Line == P.Line && Stored.Column == P.Column &&
          S.Files[Stored.File].Path == P.Path)
        return Where;
    return SourceLocation();
  };

  SourceCache Texts;
  llvm::StringSet<> Supplied;
  auto Supply = [&](const Place &P) {
    if (SourceLocation Where = Locate(P);
        Where.isValid() && Supplied.insert(P.Path).second)
      Texts.set(P.Path, textAround(Where, Sources));
  };
  for (const Finding &F : Findings) {
    Supply(F.Where);
    Supply(F.Cause);
    for (const View &V : F.Views)
      Supply(V.Definition);
  }
  removeSuppressed(Findings, Texts);

  std::vector<CompilerMessage> Messages;
  for (const Finding &F : Findings) {
    Messages.push_back(
        {/*IsNote=*/false, Locate(F.Where),
         (F.Message + " [" + describe(F.Kind).Name + "]").str()});
    for (const Note &N : F.Notes)
      Messages.push_back({/*IsNote=*/true, Locate(N.Where), N.Message});
  }
  return Messages;
}

} // namespace odr
