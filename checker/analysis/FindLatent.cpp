//===- FindLatent.cpp - Specializations that no unit has chosen yet -------===//
//
// Each pair of an instantiation and a partial specialization that its unit does
// not see is decided in the cheapest way that is certain: by another unit that
// has both, then by the shape of the pattern, and last by a probe.
//
//===----------------------------------------------------------------------===//

#include "analysis/AnalysisContext.h"
#include "analysis/ClassifyDiff.h"
#include "analysis/MacroTrace.h"
#include "analysis/PatternMatch.h"

using namespace llvm;

namespace odr {
namespace {

struct Pair {
  Key Entity, Partial;
  const Variant *Made;
  UnitId At, Declarer;
  ProgramSet In;
  ProbeAnswer Answer = ProbeAnswer::Undecided;
};

class LatentSearch {
public:
  explicit LatentSearch(AnalysisContext &Context) : Context(Context) {}

  void run() {
    for (const auto &[Entity, Variants] : Context.Index.Entities)
      for (const Variant &V : Variants)
        // Two sources that each define their own Box miss nothing of each
        // other's.
        if (!Context.Faults.has(Check::ConflictingDefinition, V.Template))
          for (Key Template : V.templates())
            collect(Entity, Variants, V, Template);

    sort(Pairs, [](const Pair &X, const Pair &Y) {
      return std::tie(X.At, X.Declarer, X.Entity, X.Partial) <
             std::tie(Y.At, Y.Declarer, Y.Entity, Y.Partial);
    });
    for (Pair &P : Pairs)
      P.Answer = decideByShape(P);
    probe();
    conclude();
  }

private:
  void collect(Key Entity, ArrayRef<Variant> Variants, const Variant &V,
               Key Template) {
    auto Partials = Context.Index.PartialsByTemplate.find(Template);
    if (Partials == Context.Index.PartialsByTemplate.end())
      return;
    for (const auto &[Partial, Declarers] : Partials->second) {
      if (Declarers.contains(V.Units.front()))
        continue;
      auto [Known, New] = ProgramsOfPartial.try_emplace(Partial);
      if (New)
        Known->second = Context.Links.of(Declarers);
      ProgramSet In = Context.Links.of(V.Units);
      In &= Known->second;
      // If c.cpp has both Ref<Door> and the partial specialization, it shows
      // which is chosen. Should it choose otherwise, findConflicts() has found
      // that.
      for (const Variant &W : Variants)
        if (W.From == Origin::Specialized || W.Pattern == Partial ||
            (W.Settled && Declarers.contains(W.Units.front())))
          In.reset(Context.Links.of(W.Units));
      if (In.none())
        continue;
      auto [At, Declarer] = Context.Links.pickPair(V.Units, Declarers, In);
      Pairs.push_back({Entity, Partial, &V, At, Declarer, std::move(In)});
    }
  }

  ProbeAnswer decideByShape(const Pair &P) {
    Facts At = Context.Units.load(P.At),
          Declarer = Context.Units.load(P.Declarer);
    const Definition &Made = *At->definition(P.Entity);
    const Specialization &Unseen = *Declarer->specialization(P.Partial);
    if (!Context.Links.shareImage(P.At, P.Declarer) &&
        areHiddenNamesakes(*At, Made.Name, *Declarer))
      return ProbeAnswer::NotChosen;
    if (!Declarer->inUserCode(Unseen.Where) && !involvesUserCode(*At, Made))
      return ProbeAnswer::NotChosen;
    // Clang may have dropped the specialization for resting on an error.
    if (Made.has(Definition::AfterError) &&
        At->reads(Declarer->Files[Unseen.Where.File]) &&
        !traceSkipped(*At, *Declarer, Unseen.Where, Unseen.Conditions))
      return ProbeAnswer::NotChosen;
    if (Unseen.Kind == Specialization::Form::MemberTemplate)
      return ProbeAnswer::Chosen;

    TermRef Pattern = {&Declarer->Terms, Unseen.Name};
    Match Fit = matchPattern(Pattern, {&At->Terms, Made.Name});
    if (Fit == Match::No)
      return ProbeAnswer::NotChosen;
    ProbeAnswer Order = At->Terms[Made.Pattern].Kind == TermKind::Partial
                            ? outranks(Pattern, {&At->Terms, Made.Pattern})
                            : ProbeAnswer::Chosen;
    return Order == ProbeAnswer::Chosen && Fit == Match::Maybe
               ? ProbeAnswer::Undecided
               : Order;
  }

  void probe() {
    if (!Context.Input.RunProbes)
      return;
    std::vector<Probe> Probes;
    std::vector<Pair *> Asked;
    for (Pair &P : Pairs) {
      if (P.Answer != ProbeAnswer::Undecided)
        continue;
      Facts At = Context.Units.load(P.At),
            Declarer = Context.Units.load(P.Declarer);
      const Specialization &Unseen = *Declarer->specialization(P.Partial);
      const SourceFile &Header = Declarer->Files[Unseen.Where.File];
      // If the unit has read the header, a conditional hides the specialization
      // and would hide it again.
      bool Hidden = At->reads(Header);
      if (At->Partial ||
          At->definition(P.Entity)->has(Definition::AfterError) ||
          (Hidden && Unseen.Declaration.empty()))
        continue;
      if (Probes.empty() || Probes.back().Unit != P.At)
        Probes.push_back({P.At, {}, P.Declarer, {}});
      Probe &Next = Probes.back();
      if (!Hidden && !is_contained(Next.Headers, Header.Path))
        Next.Headers.push_back(Header.Path);
      // Declaring it again does no harm, should the header turn out to show it.
      if (!StringRef(Next.Declarations).contains(Unseen.Declaration) &&
          (Hidden || At->definition(P.Entity)->Kind == EntityKind::Class))
        Next.Declarations += Unseen.Declaration + "\n";
      Next.Questions.push_back({P.Entity, P.Partial});
      Asked.push_back(&P);
    }
    if (Probes.empty())
      return;
    Context.Input.RunProbes(Probes);
    auto Next = Asked.begin();
    for (const Probe &Done : Probes)
      for (const Question &Q : Done.Questions)
        (*Next++)->Answer = Q.Answer;
  }

  void conclude() {
    std::set<std::pair<Key, Key>> Listed;
    for (const Pair &P : Pairs)
      if (P.Answer == ProbeAnswer::Chosen) {
        report(P);
        Listed.insert({P.Entity, P.Partial});
      }
    for (const Pair &P : Pairs) {
      if (P.Answer != ProbeAnswer::Undecided ||
          !Listed.insert({P.Entity, P.Partial}).second)
        continue;
      Facts At = Context.Units.load(P.At),
            Declarer = Context.Units.load(P.Declarer);
      const Definition &Made = *At->definition(P.Entity);
      Context.Undecided.push_back(
          {At->Terms.print(Made.Name),
           At->place(Made.UsedAt ? Made.UsedAt : Made.Where),
           Declarer->place(Declarer->specialization(P.Partial)->Where), P.At});
    }
  }

  void report(const Pair &P) {
    RootCause C = {Check::MissingSpecialization,
                   P.Entity,
                   RootCause::Reason::Specialization,
                   P.Partial,
                   P.At,
                   P.Declarer,
                   /*Latent=*/true};
    Fault &F = Context.Faults.add(C, P.In);
    F.Affected.push_back(&P.Made->Units);
    if (!F.Latent || F.Culprit == P.Partial || F.Culprit == F.Entity)
      return;
    // Of several that would beat the present choice, name the one that wins.
    Facts New = Context.Units.load(P.Declarer),
          Old = Context.Units.load(*F.Other);
    if (outranks({&New->Terms, New->specialization(P.Partial)->Name},
                 {&Old->Terms, Old->specialization(F.Culprit)->Name}) ==
        ProbeAnswer::Chosen)
      static_cast<RootCause &>(F) = C;
  }

  AnalysisContext &Context;
  std::vector<Pair> Pairs;
  DenseMap<Key, ProgramSet> ProgramsOfPartial;
};

} // namespace

void findLatentFaults(AnalysisContext &Context) { LatentSearch(Context).run(); }

} // namespace odr
