//===- Rescan.cpp - Tries fixes by scanning the project again -------------===//

#include "fix/Rescan.h"

using namespace llvm;

namespace odr {

FixEnvironment rescanning(const Project &P, const Scanner &S,
                          const AnalysisInput &Input) {
  FixEnvironment Result;
  Result.BuildFolder = P.BuildFolder;
  Result.SourceFolder = P.Root;
  Result.FoldersOf = [&P](UnitId Id) {
    return includeFolders(P.Units[Id].Arguments, P.Units[Id].Directory);
  };
  Result.Try = [&S, &Input](const EditedFiles &Files,
                            ArrayRef<UnitId> Affected) -> Expected<Trial> {
    Scanner Edited = S.withEdits(Files, Affected);
    Trial T;
    for (UnitId Id : Affected)
      if (const UnitResult &R = Edited.results()[Id];
          R.Status != UnitStatus::Ok)
        T.Failures.push_back({Id, R.Message});
    if (!T.Failures.empty())
      return T;

    AnalysisInput Again = Input;
    Expected<AnalysisResult> After = Edited.analyze(Again);
    if (!After)
      return After.takeError();
    T.Findings = std::move(After->Findings);
    return T;
  };
  return Result;
}

} // namespace odr
