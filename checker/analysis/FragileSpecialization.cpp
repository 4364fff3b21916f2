//===- FragileSpecialization.cpp - odr-fragile-specialization -------------===//

#include "analysis/Account.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace odr {

void findFragileSpecializations(Investigation &I) {
  // Where the harm is already done, another check has the finding.
  DenseSet<Key> Blamed;
  for (const Fault &F : I.Faults.all())
    if (F.Why == Cause::Reason::Specialization && I.Input.Checks.has(F.Kind))
      Blamed.insert(F.Culprit);
  for (const auto &[Name, Units] : I.Claims.Stray)
    if (!Blamed.contains(Name))
      I.Faults.add({Check::FragileSpecialization, Name,
                    Cause::Reason::Specialization, Name, Units.front(),
                    std::nullopt},
                   I.Links.of(Units));
}

Finding describeFragileSpecialization(Investigation &I, const Fault &F) {
  Facts Unit = I.Units.load(F.At);
  I.Consulted.insert(F.At);
  const Specialization &X = *Unit->specialization(F.Entity);
  Finding Result;
  Result.Kind = F.Kind;
  Result.Subject = Unit->Terms.print(X.Name);
  Result.Message = "specialization " + Unit->quote(X.Name) +
                   " is in neither the file of its template nor the file of an "
                   "argument, so a source can use the template without it";
  Result.Where = Result.Cause = Unit->place(X.Where);
  Result.CauseId = mix(uint64_t(F.Kind), F.Entity);
  Result.Programs = I.Links.names(F.In);
  if (X.Primary)
    Result.Notes.push_back({Unit->place(X.Primary), "the template is here"});
  return Result;
}

} // namespace odr
