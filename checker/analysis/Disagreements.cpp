//===- Disagreements.cpp - Entities with two meanings ---------------------===//

#include "analysis/Comparison.h"
#include "analysis/Investigation.h"
#include <map>

using namespace llvm;

namespace odr {
namespace {

struct Dispute {
  Key Entity;
  const Variant *First, *Second;
  ProgramSet In;
};

/// Grouped by the pair of units that shows them, so that each pair is read
/// once.
using Disputes = std::map<std::pair<UnitId, UnitId>, std::vector<Dispute>>;

void collect(const Programs &Links, Key Entity, ArrayRef<Variant> Variants,
             Disputes &Out) {
  if (all_of(Variants, [&](const Variant &V) {
        return V.Meaning == Variants[0].Meaning;
      }))
    return;

  // A few opponents for each variant keep this linear, even for a name that a
  // thousand programs define, each in its own way.
  constexpr unsigned MostOpponents = 8;
  std::vector<ProgramSet> In;
  ProgramSet Anywhere;
  for (const Variant &V : Variants)
    In.push_back(Links.of(V.Units));
  auto Oppose = [&](size_t I, size_t J) {
    ProgramSet Both = In[I];
    Both &= In[J];
    Out[Links.witnesses(Variants[I].Units, Variants[J].Units, Both)].push_back(
        {Entity, &Variants[I], &Variants[J], Both});
    return Both;
  };
  for (size_t J = 0; J < Variants.size(); Anywhere |= In[J++]) {
    if (!Anywhere.anyCommon(In[J]))
      continue;
    ProgramSet Unmet = In[J];
    unsigned Opponents = 0;
    for (size_t I = 0; I < J; ++I)
      if (Variants[I].Meaning != Variants[J].Meaning &&
          In[I].anyCommon(Opponents < MostOpponents ? In[J] : Unmet)) {
        Unmet.reset(Oppose(I, J));
        ++Opponents;
      }
  }
}

} // namespace

void findDisagreements(Investigation &I) {
  Disputes ByPair;
  for (const auto &[Entity, Variants] : I.Claims.Entities)
    collect(I.Links, Entity, Variants, ByPair);

  for (const auto &[Pair, List] : ByPair) {
    auto [A, B] = Pair;
    Comparison Units(I.Units.load(A), I.Units.load(B),
                     I.Links.shareImage(A, B));
    for (const Dispute &D : List) {
      for (const auto &[Root, Distance] : Units.causes(D.Entity)) {
        if (Distance >= Comparison::Untraced)
          continue;
        Fault &F = I.Faults.add(Root, D.In);
        F.Symptoms.push_back(
            {D.Entity, Root.At, Root.At == A ? B : A, Distance});
        if (Distance == 0)
          F.Affected.push_back(&(Root.At == A ? D.First : D.Second)->Units);
      }
    }
  }
}

void findRevisions(Investigation &I) {
  // Each variant speaks for its units, which had the same circumstances.
  for (const auto &[Entity, Revisers] : I.Claims.Revised) {
    auto Known = I.Claims.Entities.find(Entity);
    if (Known == I.Claims.Entities.end())
      continue;
    for (const Variant &V : Known->second) {
      std::optional<UnitId> First;
      ProgramSet In;
      V.Units.forEach([&, &Revisers = Revisers](UnitId Unit) {
        if (!Revisers.contains(Unit))
          return;
        First = First.value_or(Unit);
        In |= I.Links.of(Unit);
      });
      if (!First)
        continue;
      Facts Unit = I.Units.load(*First);
      I.Faults.add(causeOf(*Unit, *Unit->revision(Entity)), In)
          .Affected.push_back(&V.Units);
    }
  }
}

} // namespace odr
