//===- Latent.cpp - Specializations that no unit has chosen yet -----------===//
//
// Each pair of an instantiation and a partial specialization that its unit does
// not see is decided in the cheapest way that is certain: by another unit that
// has both, then by the shape of the pattern, and last by a probe.
//
//===----------------------------------------------------------------------===//

#include "analysis/Diagnosis.h"
#include "analysis/Investigation.h"
#include "analysis/PatternMatch.h"

using namespace llvm;

namespace odr {
namespace {

struct Pair {
  Key Entity, Partial;
  const Variant *Made;
  UnitId At, Donor;
  ProgramSet In;
  Verdict Answer = Verdict::Undecided;
};

class LatentSearch {
public:
  explicit LatentSearch(Investigation &I) : I(I) {}

  void run() {
    for (const auto &[Entity, Variants] : I.Claims.Entities)
      for (const Variant &V : Variants)
        if (V.Template &&
            !I.Faults.has(Check::ConflictingDefinition, V.Template)) {
          collect(Entity, Variants, V, V.Template);
          if (V.MemberTemplate != V.Template)
            collect(Entity, Variants, V, V.MemberTemplate);
        }
    sort(Pairs, [](const Pair &X, const Pair &Y) {
      return std::tie(X.At, X.Donor, X.Entity, X.Partial) <
             std::tie(Y.At, Y.Donor, Y.Entity, Y.Partial);
    });
    for (Pair &P : Pairs)
      P.Answer = judgeByShape(P);
    probe();
    conclude();
  }

private:
  void collect(Key Entity, ArrayRef<Variant> Variants, const Variant &V,
               Key Template) {
    auto Offers = I.Claims.OffersByTemplate.find(Template);
    if (Offers == I.Claims.OffersByTemplate.end())
      return;
    for (const auto &[Partial, Declarers] : Offers->second) {
      if (Declarers.contains(V.Units.front()))
        continue;
      auto [Known, New] = ProgramsOfPartial.try_emplace(Partial);
      if (New)
        Known->second = I.Links.of(Declarers);
      ProgramSet In = I.Links.of(V.Units);
      In &= Known->second;
      // A unit that had both has shown what happens. If it chose otherwise,
      // that is a disagreement, and is found as one.
      for (const Variant &W : Variants)
        if (W.From == Origin::Specialized || W.Pattern == Partial ||
            (W.Settled && Declarers.contains(W.Units.front())))
          In.reset(I.Links.of(W.Units));
      if (In.none())
        continue;
      auto [At, Donor] = I.Links.witnesses(V.Units, Declarers, In);
      Pairs.push_back({Entity, Partial, &V, At, Donor, std::move(In)});
    }
  }

  Verdict judgeByShape(const Pair &P) {
    Facts At = I.Units.load(P.At), Donor = I.Units.load(P.Donor);
    const Definition &Made = *At->definition(P.Entity);
    const Specialization &Offer = *Donor->specialization(P.Partial);
    if (!I.Links.shareImage(P.At, P.Donor) &&
        areHiddenNamesakes(*At, Made.Name, *Donor))
      return Verdict::NotChosen;
    if (!Donor->inUserCode(Offer.Where) && !involvesUserCode(*At, Made))
      return Verdict::NotChosen;
    if (Offer.Kind == Specialization::Form::MemberTemplate)
      return Verdict::Chosen;

    TermRef Pattern = {&Donor->Terms, Offer.Name};
    Match Fit = matchPattern(Pattern, {&At->Terms, Made.Name});
    if (Fit == Match::No)
      return Verdict::NotChosen;
    Verdict Order = At->Terms[Made.Pattern].Kind == TermKind::Partial
                        ? outranks(Pattern, {&At->Terms, Made.Pattern})
                        : Verdict::Chosen;
    return Order == Verdict::Chosen && Fit == Match::Maybe ? Verdict::Undecided
                                                           : Order;
  }

  void probe() {
    if (!I.Input.RunProbes)
      return;
    std::vector<Probe> Probes;
    std::vector<Pair *> Asked;
    for (Pair &P : Pairs) {
      if (P.Answer != Verdict::Undecided)
        continue;
      Facts At = I.Units.load(P.At), Donor = I.Units.load(P.Donor);
      const Specialization &Offer = *Donor->specialization(P.Partial);
      const SourceFile &Header = Donor->Files[Offer.Where.File];
      // If the unit has read the header, a conditional hides the specialization
      // and would hide it again.
      bool Hidden = At->reads(Header);
      if (At->Partial || (Hidden && Offer.Declaration.empty()))
        continue;
      if (Probes.empty() || Probes.back().Unit != P.At)
        Probes.push_back({P.At, {}, P.Donor, {}});
      Probe &Next = Probes.back();
      if (!Hidden && !is_contained(Next.Headers, Header.Path))
        Next.Headers.push_back(Header.Path);
      // Declaring it again does no harm, should the header turn out to show it.
      if (!StringRef(Next.Declarations).contains(Offer.Declaration) &&
          (Hidden || At->definition(P.Entity)->Kind == EntityKind::Class))
        Next.Declarations += Offer.Declaration + "\n";
      Next.Questions.push_back({P.Entity, P.Partial});
      Asked.push_back(&P);
    }
    if (Probes.empty())
      return;
    I.Input.RunProbes(Probes);
    auto Next = Asked.begin();
    for (const Probe &Done : Probes)
      for (const Question &Q : Done.Questions)
        (*Next++)->Answer = Q.Answer;
  }

  void conclude() {
    std::set<std::pair<Key, Key>> Listed;
    for (const Pair &P : Pairs)
      if (P.Answer == Verdict::Chosen) {
        report(P);
        Listed.insert({P.Entity, P.Partial});
      }
    for (const Pair &P : Pairs) {
      if (P.Answer != Verdict::Undecided ||
          !Listed.insert({P.Entity, P.Partial}).second)
        continue;
      Facts At = I.Units.load(P.At), Donor = I.Units.load(P.Donor);
      const Definition &Made = *At->definition(P.Entity);
      I.Undecided.push_back(
          {At->Terms.print(Made.Name),
           At->place(Made.UsedAt ? Made.UsedAt : Made.Where),
           Donor->place(Donor->specialization(P.Partial)->Where), P.At});
    }
  }

  void report(const Pair &P) {
    Cause C = {Check::MissingSpecialization,
               P.Entity,
               Cause::Reason::Specialization,
               P.Partial,
               P.At,
               P.Donor,
               /*Latent=*/true};
    Fault &F = I.Faults.add(C, P.In);
    F.Affected.push_back(&P.Made->Units);
    if (!F.Latent || F.Culprit == P.Partial || F.Culprit == F.Entity)
      return;
    // Of several that would beat the present choice, name the one that wins.
    Facts New = I.Units.load(P.Donor), Old = I.Units.load(*F.Other);
    if (outranks({&New->Terms, New->specialization(P.Partial)->Name},
                 {&Old->Terms, Old->specialization(F.Culprit)->Name}) ==
        Verdict::Chosen)
      static_cast<Cause &>(F) = C;
  }

  Investigation &I;
  std::vector<Pair> Pairs;
  DenseMap<Key, ProgramSet> ProgramsOfPartial;
};

} // namespace

void findLatentHazards(Investigation &I) { LatentSearch(I).run(); }

} // namespace odr
