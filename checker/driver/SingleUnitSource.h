//===- SingleUnitSource.h - The summary of one unit, alone ----------------===//

#ifndef ODR_TIDY_DRIVER_SINGLEUNITSOURCE_H
#define ODR_TIDY_DRIVER_SINGLEUNITSOURCE_H

#include "driver/SummarySource.h"

namespace odr {

/// What a compiler can know: no other unit, and no settings.
class SingleUnitSource final : public SummarySource {
public:
  /// Bytes is the encoded summary. It must outlive the source.
  SingleUnitSource(ReportedUnit Unit, llvm::StringRef Bytes)
      : Unit(std::move(Unit)), Bytes(Bytes) {}

  const Settings &settings() const override { return Defaults; }
  const LinkGraph &graph() const override { return Graph; }
  std::vector<SummarizedUnit> units() const override {
    return {{Unit.Name, Bytes}};
  }
  Coverage coverage() const override {
    Coverage Covered;
    Covered.Units = {Unit};
    return Covered;
  }

private:
  ReportedUnit Unit;
  llvm::StringRef Bytes;
  Settings Defaults;
  LinkGraph Graph = LinkGraph::ofOneUnit();
};

} // namespace odr

#endif
