//===- LinkedSource.h - Summaries that the plugin put in binaries ---------===//

#ifndef ODR_TIDY_DRIVER_LINKEDSOURCE_H
#define ODR_TIDY_DRIVER_LINKEDSOURCE_H

#include "driver/SummarySource.h"
#include "linked/Linked.h"
#include "scan/Scanner.h"

namespace odr {

class LinkedSource final : public SummarySource {
public:
  explicit LinkedSource(LinkedPrograms Linked) : Linked(std::move(Linked)) {}

  /// Lets it answer probes, with the commands of P. That must outlive the
  /// source.
  void useBuild(const Project &P, ScanOptions Options);

  const Settings &settings() const override { return Linked.Config; }
  const LinkGraph &graph() const override { return Linked.Graph; }
  std::vector<SummarizedUnit> units() const override;
  Coverage coverage() const override;
  void answer(llvm::MutableArrayRef<Probe> Probes) override;
  ScanStatistics *statistics() override {
    return Scan ? &Scan->statistics() : nullptr;
  }

private:
  LinkedPrograms Linked;
  const Project *Build = nullptr;
  std::optional<Scanner> Scan;
};

} // namespace odr

#endif
