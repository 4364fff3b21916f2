//===- Related.cpp - One finding for one cause ----------------------------===//
//
// A comparison pins each difference on a root. Several roots can still have one
// cause: two members of a class, or two traits behind one specialization.
//
//===----------------------------------------------------------------------===//

#include "analysis/Dependents.h"
#include "analysis/Investigation.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

using namespace llvm;

namespace odr {

/// The entities that a fault is about, any of which ties it to another fault
/// with the same culprit.
static SmallVector<Key> tiesOf(Investigation &I, const Fault &F) {
  Facts Unit = I.Units.load(F.At);
  const Definition *Root = Unit->definition(F.Entity);
  SmallVector<Key> Ties = {F.Entity};
  if (!Root || F.Kind == Check::FragileSpecialization)
    return Ties;
  for (TermId Scope = Unit->Terms.scopeOf(Root->Name); Scope;
       Scope = Unit->Terms.scopeOf(Scope))
    if (Unit->definition(Unit->key(Scope)) ||
        Unit->Terms[Scope].Kind == TermKind::Specialization) {
      Ties.push_back(Unit->key(Scope));
      // The members of a class template have it, with its parameters, as scope.
      if (Term Id = Unit->Terms[Scope];
          Root->From == Origin::Template && Id.Kind == TermKind::Specialization)
        Ties.push_back(Unit->key(Id.Operands[0]));
    }
  // A macro or a pragma that changes a template changes each instantiation.
  if (F.Kind == Check::ConflictingDefinition && Root->Pattern)
    Ties.push_back(Unit->key(Root->Pattern));
  if (F.Borrowed)
    Ties.push_back(F.Borrowed);
  if (F.Kind != Check::UnstableSpecialization)
    return Ties;

  for (const Definition *Above : Dependents(*Unit).gatedBy(*Root))
    Ties.push_back(Unit->key(Above->Name));
  for (const Dependency &Edge : Root->Dependencies)
    if (const Definition *Below = Unit->definition(Unit->key(Edge.On));
        Below && Below->From == Origin::Instantiated &&
        I.Faults.has(F.Kind, Unit->key(Edge.On)))
      Ties.push_back(Unit->key(Edge.On));
  // The concept behind a constraint is not among its dependencies.
  if (Root->Kind == EntityKind::Concept)
    for (const Fault &Other : I.Faults.all())
      if (const Definition *D = Unit->definition(Other.Entity);
          D && D->Kind != EntityKind::Concept && Other.sharesCulprit(F) &&
          Ties.size() == 1)
        Ties.push_back(Other.Entity);
  return Ties;
}

/// A class says more than one of its members, and two units more than one.
static auto prominence(Investigation &I, const Fault &F) {
  const Facts Unit = I.Units.load(F.At);
  const Definition *Root = Unit->definition(F.Entity);
  return std::tuple(F.Other.has_value(),
                    Root && Root->Kind == EntityKind::Class);
}

std::vector<Fault> joinRelated(Investigation &I) {
  std::vector<Fault> Joined;
  std::map<std::tuple<Check, uint64_t, Key>, size_t> ByTie;
  for (const Fault &F : I.Faults.all()) {
    if (!I.Input.Checks.has(F.Kind))
      continue;
    SmallVector<Key> Ties = tiesOf(I, F);
    // Each argument that misses a specialization is a finding of its own.
    if (F.Why == Cause::Reason::Specialization)
      Ties.clear();
    size_t Into = Joined.size();
    for (Key Tie : Ties)
      if (auto Known = ByTie.find({F.Kind, F.Culprit, Tie});
          Known != ByTie.end())
        Into = std::min(Into, Known->second);
    for (Key Tie : Ties)
      ByTie.try_emplace({F.Kind, F.Culprit, Tie}, Into);
    if (Into == Joined.size()) {
      Joined.push_back(F);
      continue;
    }

    Fault Lesser = F, &Greater = Joined[Into];
    if (prominence(I, Lesser) > prominence(I, Greater))
      std::swap(Lesser, Greater);
    Greater.In |= Lesser.In;
    for (Symptom &S : Lesser.Symptoms)
      Greater.Symptoms.push_back({S.Entity, S.At, S.Other, S.Distance + 1});
  }
  return Joined;
}

} // namespace odr
