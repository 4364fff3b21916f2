//===- FindConflicts.cpp - Entities with two meanings ---------------------===//

#include "analysis/AnalysisContext.h"
#include "analysis/RootCause.h"
#include <map>

using namespace llvm;

namespace odr {
namespace {

struct Conflict {
  Key Entity;
  const Variant *First, *Second;
  ProgramSet In;
};

/// Grouped by the pair of units that shows them, so that each pair is read
/// once.
using Conflicts = std::map<std::pair<UnitId, UnitId>, std::vector<Conflict>>;

void collect(const ProgramSets &Links, Key Entity, ArrayRef<Variant> Variants,
             Conflicts &Out) {
  if (all_of(Variants, [&](const Variant &V) {
        return V.Meaning == Variants[0].Meaning;
      }))
    return;

  // Each variant is compared with a few others. That keeps this linear, even if
  // a thousand test programs each define their own "struct Fixture".
  constexpr unsigned MaxComparedVariants = 8;
  std::vector<ProgramSet> In;
  ProgramSet Anywhere;
  for (const Variant &V : Variants)
    In.push_back(Links.of(V.Units));
  auto AddConflict = [&](size_t I, size_t J) {
    ProgramSet Both = In[I];
    Both &= In[J];
    Out[Links.pickPair(Variants[I].Units, Variants[J].Units, Both)].push_back(
        {Entity, &Variants[I], &Variants[J], Both});
    return Both;
  };
  for (size_t J = 0; J < Variants.size(); Anywhere |= In[J++]) {
    if (!Anywhere.anyCommon(In[J]))
      continue;
    ProgramSet Unmet = In[J];
    unsigned Compared = 0;
    for (size_t I = 0; I < J; ++I)
      if (Variants[I].Meaning != Variants[J].Meaning &&
          In[I].anyCommon(Compared < MaxComparedVariants ? In[J] : Unmet)) {
        Unmet.reset(AddConflict(I, J));
        ++Compared;
      }
  }
}

} // namespace

void findConflicts(AnalysisContext &Context) {
  Conflicts ByPair;
  for (const auto &[Entity, Variants] : Context.Index.Entities)
    collect(Context.Links, Entity, Variants, ByPair);

  for (const auto &[Pair, List] : ByPair) {
    auto [A, B] = Pair;
    RootCauseFinder Units(Context.Units.load(A), Context.Units.load(B),
                          Context.Links.shareImage(A, B));
    for (const Conflict &D : List) {
      for (const auto &[Root, Distance] : Units.causes(D.Entity)) {
        // The status of the run tells of the error.
        if (Units.isDoubtful(Root.Entity))
          continue;
        Fault &F = Context.Faults.add(Root, D.In);
        F.ReachesUser |= Units.isUsers(D.Entity);
        F.Symptoms.push_back(
            {D.Entity, Root.At, Root.At == A ? B : A, Distance});
        if (Distance == 0)
          F.Affected.push_back(&(Root.At == A ? D.First : D.Second)->Units);
      }
    }
  }
}

/// If an instantiation would come out differently at the end of its file, that
/// alone is a fault.
void findRevisions(AnalysisContext &Context) {
  // Each variant speaks for its units, which had the same circumstances.
  for (const auto &[Entity, Revisers] : Context.Index.Revised) {
    auto Known = Context.Index.Entities.find(Entity);
    if (Known == Context.Index.Entities.end())
      continue;
    for (const Variant &V : Known->second) {
      std::optional<UnitId> First;
      ProgramSet In;
      V.Units.forEach([&, &Revisers = Revisers](UnitId Unit) {
        if (!Revisers.contains(Unit))
          return;
        First = First.value_or(Unit);
        In |= Context.Links.of(Unit);
      });
      if (!First)
        continue;
      Facts Unit = Context.Units.load(*First);
      Context.Faults.add(causeOf(*Unit, *Unit->revision(Entity)), In)
          .Affected.push_back(&V.Units);
    }
  }
}

} // namespace odr
