//===- BuildEvidence.h - Evidence from parsing a build's commands ---------===//

#ifndef ODR_TIDY_TOOL_BUILDEVIDENCE_H
#define ODR_TIDY_TOOL_BUILDEVIDENCE_H

#include "tool/Evidence.h"

namespace odr {

class BuildEvidence final : public Evidence {
public:
  /// Finds the project, and parses what the cache does not have. With --shard,
  /// Units lists the shard alone, and nothing can be analysed.
  static llvm::Expected<std::unique_ptr<Evidence>> gather(const Request &R,
                                                          Console &Out);

  llvm::Expected<AnalysisResult> analyze() override;
  llvm::Expected<std::vector<Explanation>>
  explain(llvm::StringRef Name) override;
  FixEnvironment fixEnvironment() override;
  void finish(Console &Out, bool WithStatistics) override;

private:
  BuildEvidence(Project Loaded, const Request &R, Console &Out);

  void listUnits();

  Project P;
  Scanner Scan;
};

/// Reads the project that -p names, or else the nearest.
llvm::Expected<Project> findProject(const Request &R);

ScanOptions scanOptions(const Project &P, const Request &R, Console &Out);

/// Gives Input and Exclude what the settings and --checks say.
llvm::Error applySettings(const Settings &Config, const Request &R,
                          Evidence &Into);

} // namespace odr

#endif
