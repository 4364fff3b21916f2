//===- BuildSource.h - Summaries from parsing the commands of a build -----===//

#ifndef ODR_TIDY_DRIVER_BUILDSOURCE_H
#define ODR_TIDY_DRIVER_BUILDSOURCE_H

#include "driver/SummarySource.h"
#include "scan/Scanner.h"

namespace odr {

class BuildSource final : public SummarySource {
public:
  /// Parses what the cache does not have. P must outlive the source. If Options
  /// name a shard, coverage() lists that alone, and nothing can be analysed.
  BuildSource(const Project &P, ScanOptions Options);

  const Settings &settings() const override { return P.Config; }
  const LinkGraph &graph() const override { return P.Graph; }
  std::vector<SummarizedUnit> units() const override;
  Coverage coverage() const override;
  void answer(llvm::MutableArrayRef<Probe> Probes) override {
    Scan.probe(Probes);
  }
  /// No finding may rest on a shared parse.
  bool refine(llvm::ArrayRef<UnitId> Quoted) override {
    return Scan.confirm(Quoted);
  }
  std::optional<FixEnvironment> fixEnvironment() const override;
  std::unique_ptr<SummarySource>
  withEdits(const EditedFiles &Files, llvm::ArrayRef<UnitId> Affected,
            std::vector<Trial::Failure> &Failures) const override;
  ScanStatistics *statistics() override { return &Scan.statistics(); }

  /// Why results could not be stored in the cache. Empty if all were.
  llvm::StringRef cacheWarning() const { return Scan.cacheWarning(); }

private:
  BuildSource(const Project &P, Scanner Done) : P(P), Scan(std::move(Done)) {}

  const Project &P;
  Scanner Scan;
};

} // namespace odr

#endif
