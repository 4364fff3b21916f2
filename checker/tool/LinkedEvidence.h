//===- LinkedEvidence.h - Evidence from binaries built with the plugin ----===//

#ifndef ODR_TIDY_TOOL_LINKEDEVIDENCE_H
#define ODR_TIDY_TOOL_LINKEDEVIDENCE_H

#include "linked/Linked.h"
#include "tool/Evidence.h"

namespace odr {

class LinkedEvidence final : public Evidence {
public:
  /// Reads the binaries. With -p it also reads the project, for probes alone.
  static llvm::Expected<std::unique_ptr<Evidence>> gather(const Request &R,
                                                          Console &Out);

  llvm::Expected<AnalysisResult> analyze() override;
  llvm::Expected<std::vector<Explanation>>
  explain(llvm::StringRef Name) override;
  void finish(Console &Out, bool WithStatistics) override;

private:
  LinkedEvidence() = default;

  void listUnits();
  void probe(llvm::MutableArrayRef<Probe> Probes);

  LinkedPrograms Linked;
  std::optional<Project> Build;
  std::optional<Scanner> Scan;
};

} // namespace odr

#endif
