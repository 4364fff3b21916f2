//===- Check.h - The checks and their names -------------------------------===//

#ifndef ODR_TIDY_SUMMARY_CHECK_H
#define ODR_TIDY_SUMMARY_CHECK_H

#include "llvm/ADT/StringRef.h"
#include <bitset>
#include <iterator>

namespace odr {

enum class Check {
  MissingSpecialization,
  LateSpecialization,
  UnstableSpecialization,
  ConflictingDefinition,
  FragileSpecialization,
};

struct CheckInfo {
  Check Kind;
  llvm::StringLiteral Name;
  llvm::StringLiteral Description;
  bool OnByDefault;
};

/// In the order of the enumerators.
inline constexpr CheckInfo AllChecks[] = {
    {Check::MissingSpecialization, "odr-missing-specialization",
     "A template is instantiated without a specialization that exists "
     "elsewhere in the program and would be chosen.",
     true},
    {Check::LateSpecialization, "odr-late-specialization",
     "A specialization is declared after an instantiation that it would have "
     "been chosen for.",
     true},
    {Check::UnstableSpecialization, "odr-unstable-specialization",
     "An instantiation depends on where it happens, because an argument was "
     "incomplete or an overload was not yet declared.",
     true},
    {Check::ConflictingDefinition, "odr-conflicting-definition",
     "A class, enumeration, inline function, inline variable or template has "
     "two different definitions.",
     true},
    {Check::FragileSpecialization, "odr-fragile-specialization",
     "A specialization is declared in neither the file of its template nor "
     "the file of an argument.",
     false},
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

} // namespace odr

#endif
