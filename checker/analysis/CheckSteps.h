//===- CheckSteps.h - The code of each check ------------------------------===//

#ifndef ODR_TIDY_ANALYSIS_CHECKSTEPS_H
#define ODR_TIDY_ANALYSIS_CHECKSTEPS_H

#include "analysis/AnalysisContext.h"

namespace odr {

/// The file of each check, in checks/, defines one of these.
struct CheckSteps {
  /// Puts a fault of the check into words. Returns nothing if the fault is none
  /// of the user's concern.
  std::optional<Finding> (*Describe)(AnalysisContext &, const Fault &);

  /// Adds the faults that findConflicts() and findRevisions() do not. It runs
  /// after them, if the check is on. May be null.
  void (*Find)(AnalysisContext &) = nullptr;

  /// Lists what one unit says that Find needs to hold against other units. Find
  /// gets that from EntityIndex::claimsOf(). The clang-tidy module reads the
  /// summary of a unit for each other value that a subject has. May be null.
  void (*ListClaims)(const Summary &,
                     llvm::function_ref<void(Key Subject, uint64_t Value)>) =
      nullptr;
};

#define ODR_CHECK(Id, ...) extern const CheckSteps Id##Steps;
#include "finding/Checks.def"

inline const CheckSteps &stepsOf(Check Kind) {
  static constexpr const CheckSteps *All[] = {
#define ODR_CHECK(Id, ...) &Id##Steps,
#include "finding/Checks.def"
  };
  return *All[size_t(Kind)];
}

} // namespace odr

#endif
