//===- Review.h - From one parsed unit to what it has to report -----------===//

#ifndef ODR_TIDY_TIDY_REVIEW_H
#define ODR_TIDY_TIDY_REVIEW_H

#include "report/Baseline.h"
#include "report/Fix.h"
#include "tidy/Witnesses.h"

namespace odr {

struct ReviewOptions {
  CheckSet Checks;
  std::optional<Baseline> Known;
  /// Verifying fixes takes a scan of the whole project.
  bool WithFixes = false;
  /// Paths in advice are relative to this.
  std::string WorkingDirectory;
};

struct Review {
  /// Those that the unit has a part in, and that nothing waives. A NOLINT at
  /// the finding's own place is left for clang-tidy to apply and to count.
  std::vector<Finding> Findings;
  /// One for each finding.
  std::vector<Fix> Fixes;
  /// Such as "a.cpp was compared with 2 of the 5 other translation units of its
  /// program".
  std::string Coverage;
  bool Complete = false;
  /// Why other units will not be compared with this one. Empty if they will.
  std::string CacheFailure;
};

/// Publishes the unit, and compares it with those that were published before.
llvm::Expected<Review> review(const Membership &M, const ParsedUnit &Own,
                              const ReviewOptions &Options);

} // namespace odr

#endif
