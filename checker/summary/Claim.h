//===- Claim.h - One fact of a summary, small enough to index -------------===//

#ifndef ODR_TIDY_SUMMARY_CLAIM_H
#define ODR_TIDY_SUMMARY_CLAIM_H

#include "summary/LinkGraph.h"
#include "summary/Term.h"
#include <tuple>

namespace odr {

/// One thing that a unit says about a topic, such as "Ref<Actor> has the digest
/// 0x5f3a". Claims tell which summaries are worth reading.
struct Claim {
  Key Topic = 0;
  uint64_t Value = 0;
  uint32_t Detail = 0;
  /// Equal in claims that are otherwise equal. It is not owned.
  llvm::StringRef Text = {};

  auto order() const { return std::tuple(Topic, Value, Detail); }
};

/// A claim, and the units that make it.
struct SharedClaim {
  Claim What;
  /// Sorted, and not empty.
  std::vector<UnitId> Units;
};

} // namespace odr

#endif
