//===- Evidence.h - Units, their summaries and their programs -------------===//

#ifndef ODR_TIDY_TOOL_EVIDENCE_H
#define ODR_TIDY_TOOL_EVIDENCE_H

#include "fix/Fixes.h"
#include "tool/CommandLine.h"
#include "tool/Console.h"

namespace odr {

/// All that the verdict needs, wherever the summaries come from.
class Evidence {
public:
  virtual ~Evidence() = default;

  /// Each completes Input, and then asks the analysis.
  virtual llvm::Expected<AnalysisResult> analyze() = 0;
  virtual llvm::Expected<std::vector<Explanation>>
  explain(llvm::StringRef Name) = 0;

  /// The means to try out edits, if there are any.
  virtual FixEnvironment fixEnvironment() { return {}; }

  /// Says on Out what is only known once all parsing is over.
  virtual void finish(Console &Out, bool WithStatistics) = 0;

  AnalysisInput Input;
  /// One for each of Input.Units, then any libraries that could not be found.
  std::vector<ReportedUnit> Units;
  std::vector<UncheckedCode> Unchecked;
  /// Findings here are not reported.
  PathSet Exclude;
  /// Phrases for the closing line, such as "2 entries are not C++".
  std::vector<std::string> Omissions;
};

} // namespace odr

#endif
