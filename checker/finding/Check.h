//===- Check.h - The checks and their names -------------------------------===//

#ifndef ODR_TIDY_FINDING_CHECK_H
#define ODR_TIDY_FINDING_CHECK_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <bitset>
#include <iterator>

namespace odr {

enum class Check {
#define ODR_CHECK(Id, ...) Id,
#include "finding/Checks.def"
};

/// All that is known of a check outside the analysis.
struct CheckInfo {
  Check Kind;
  llvm::StringLiteral Name;
  bool OnByDefault;
  /// One sentence on what it reports.
  llvm::StringLiteral Description;
  /// A paragraph on why its findings hurt, and how to cure them.
  llvm::StringLiteral Help;
  /// What the HTML report says of Finding::Cause for a unit that does not see
  /// it. Empty if the cause is nothing that a unit should have seen.
  llvm::StringLiteral UnseenCause;
  /// What --fix says of a finding that has no Remedy: why not, and what to do.
  /// If they are empty, it advises to move the cause ahead of the use.
  llvm::StringLiteral WhyNoFix, ManualFix;
};

/// In the order of the enumerators.
inline constexpr CheckInfo AllChecks[] = {
#define ODR_CHECK(Id, ...) {Check::Id, __VA_ARGS__},
#include "finding/Checks.def"
};

inline const CheckInfo &describe(Check Kind) {
  return AllChecks[static_cast<size_t>(Kind)];
}

class CheckSet {
public:
  static CheckSet defaults() {
    CheckSet Result;
    for (const CheckInfo &Info : AllChecks)
      Result.set(Info.Kind, Info.OnByDefault);
    return Result;
  }

  void set(Check Kind, bool On = true) { Bits[static_cast<size_t>(Kind)] = On; }
  bool has(Check Kind) const { return Bits[static_cast<size_t>(Kind)]; }
  bool empty() const { return Bits.none(); }

private:
  std::bitset<std::size(AllChecks)> Bits;
};

/// Applies a list such as "-*,odr-late-*" to Checks, from left to right. A glob
/// that matches no check is an error.
llvm::Error applyCheckGlobs(llvm::StringRef Globs, CheckSet &Checks);

} // namespace odr

#endif
