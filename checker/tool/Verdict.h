//===- Verdict.h - From evidence to a report and an exit status -----------===//

#ifndef ODR_TIDY_TOOL_VERDICT_H
#define ODR_TIDY_TOOL_VERDICT_H

#include "report/Baseline.h"
#include "tool/Evidence.h"

namespace odr {

enum class ExitStatus { Clean, Findings, CouldNotRun, Incomplete };

class Judge {
public:
  /// Looks at the files that the options name, so that a slip in one of them
  /// does not come to light after a long parse.
  static llvm::Expected<Judge> prepare(const Request &R, Console &Out);

  llvm::Expected<ExitStatus> run(Evidence &E);

private:
  Judge(const Request &R, Console &Out);

  llvm::Expected<ExitStatus> check(Evidence &E);
  llvm::Expected<ExitStatus> explain(Evidence &E);
  llvm::Error applyBaseline(Report &Outcome);
  void keepWantedPaths(Report &Outcome);
  /// Exports and applies them as asked, and returns how many findings are gone.
  llvm::Expected<unsigned> deliverFixes(const Report &Outcome);
  llvm::Error write(llvm::function_ref<void(llvm::raw_ostream &)> Write);
  /// Ends the run with the units that failed, and the closing line.
  ExitStatus close(Evidence &E, const llvm::Twine &Headline);

  const Request &R;
  Console &Out;
  ReportOptions Style;
  SourceCache Sources;
  PathSet Wanted;
  std::optional<Baseline> Known;
  /// Phrases for the closing line.
  std::vector<std::string> Remarks;
};

} // namespace odr

#endif
