//===- Account.cpp - Choosing what a finding is to be about ---------------===//

#include "analysis/Account.h"
#include "analysis/Comparison.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace odr {

Account::Account(Investigation &I, const Fault &F)
    : F(F), Subject(F.Entity), I(I) {
  chooseUnits();
  Root = At->definition(F.Entity);
  OtherRoot = Other ? Other->definition(F.Entity) : nullptr;
  // A unit that only declares a partial specialization is no contrast.
  if (F.Latent && OtherRoot && OtherRoot->From != Origin::Specialized)
    OtherRoot = nullptr;
  if (OtherRoot)
    chooseSubjectAndHolders();

  Result.Kind = F.Kind;
  Result.Subject = At->Terms.print(Root->Name);
  Result.Latent = F.Latent || !OtherRoot;
  Result.CauseId = mix(uint64_t(F.Kind), F.Culprit ? F.Culprit : F.Entity);
  Result.Programs = I.Links.names(F.In);
  Result.Where = At->place(use());
}

constexpr int HighestMerit = 8;

/// How well a class shows the harm: better if it is the user's, if it is no
/// template, and if its size changes. Zero if its layout is the same.
static int merit(Side A, Side B) {
  if (A.Def.Kind != EntityKind::Class || !layoutsDiffer(A, B))
    return 0;
  return 1 + (A.Def.Size != B.Def.Size) + (A.Def.From == Origin::Written) * 2 +
         !A.file().System * 4;
}

/// Quotes a pair of units that both lay out a holder, if there is one.
void Account::chooseUnits() {
  At = I.Units.load(F.At);
  Other = F.Other ? I.Units.load(*F.Other) : nullptr;
  constexpr size_t MostTried = 64;
  int Best = 0;
  for (const Symptom &S : ArrayRef(F.Symptoms).take_front(MostTried)) {
    if (S.Distance == 0)
      continue;
    Facts A = I.Units.load(S.At), B = I.Units.load(S.Other);
    const Definition *X = A->definition(F.Entity), *Y = B->definition(F.Entity);
    if (!X || !Y)
      continue;
    Diagnosis Own = diagnose({*A, *X}, {*B, *Y});
    int Merit =
        merit({*A, *A->definition(S.Entity)}, {*B, *B->definition(S.Entity)});
    if (Merit > Best && Own.differs() && Own.Root.At == S.At &&
        Own.Root.Why == F.Why && Own.Root.Culprit == F.Culprit &&
        Own.Root.Borrowed == F.Borrowed) {
      Best = Merit;
      At = A;
      Other = B;
    }
  }
  I.Consulted.insert(At->Id);
  if (Other)
    I.Consulted.insert(Other->Id);
}

void Account::chooseSubjectAndHolders() {
  // A symptom seen between two other units may differ here for another reason.
  Comparison Pair(At, Other, I.Links.shareImage(At->Id, Other->Id));
  std::vector<Symptom> Shown;
  DenseSet<Key> Seen = {F.Entity};
  for (const Symptom &S : F.Symptoms)
    if (Seen.insert(S.Entity).second &&
        any_of(Pair.causes(S.Entity), [&](const Comparison::Found &C) {
          return C.Root.Entity == F.Entity ||
                 (F.Why != Cause::Reason::Specialization &&
                  C.Root.sharesCulprit(F));
        }))
      Shown.push_back(S);
  sort(Shown, [](const Symptom &X, const Symptom &Y) {
    return std::tie(X.Distance, X.Entity) < std::tie(Y.Distance, Y.Entity);
  });

  for (const Symptom &S : Shown) {
    const Diagnosis &Own = Pair.diagnosis(S.Entity);
    if (F.Kind != Check::ConflictingDefinition && Own.ChosenDifferently &&
        Own.State != Diagnosis::Status::IsRoot &&
        first(S.Entity).Def.Template && !first(S.Entity).file().System)
      Subject = S.Entity;
  }
  for (int Merit = HighestMerit; Merit > 0; --Merit)
    for (const Symptom &S : Shown)
      if (S.Entity != Subject &&
          merit(first(S.Entity), second(S.Entity)) == Merit)
        Holders.push_back(S.Entity);
}

bool Account::concernsUser() const {
  return (CauseFile && !CauseFile->System) || involvesUserCode(*At, *Root) ||
         (!Holders.empty() && involvesUserCode(*At, first(Holders[0]).Def));
}

const Part *Account::heldAs() const {
  if (Holders.empty())
    return nullptr;
  for (Key Naming : {Subject, F.Entity, Key(0)})
    if (auto Member =
            resizedPart(first(Holders[0]), second(Holders[0]), Naming))
      return Member.First;
  return nullptr;
}

Location Account::use() const {
  if (F.Kind == Check::ConflictingDefinition && At->inUserCode(Root->Where))
    return Root->Where;
  if (!Holders.empty() && first(Holders[0]).Def.From == Origin::Written)
    if (const Part *Member = heldAs(); Member && At->inUserCode(Member->Where))
      return Member->Where;
  for (Location L : {first(Subject).Def.UsedAt, Root->UsedAt})
    if (At->inUserCode(L))
      return L;
  return Root->Where;
}

void Account::note(const UnitFacts &Unit, Location Where, std::string Message) {
  Result.Notes.push_back(
      {Where ? Unit.place(Where) : Result.Where, std::move(Message)});
}

void Account::blame(const UnitFacts &Unit, Location Where) {
  Result.Cause = Unit.place(Where);
  CauseFile = Where ? &Unit.Files[Where.File] : nullptr;
  if (Result.Where.System && Unit.inUserCode(Where))
    Result.Where = Result.Cause;
}

void Account::proposeInclude() {
  if (!At->inUserCode(use()) || !Result.Cause)
    return;
  Remedy Fix = {
      Remedy::Action::Include, At->place(use()), Result.Cause, "", {}};
  // Whatever uses the root first must see the cause, holder or not.
  auto Add = [&](const UnitFacts &Unit) {
    const Definition *D = Unit.definition(F.Entity);
    if (!D || !Unit.inUserCode(D->UsedAt))
      return;
    Place Use = Unit.place(D->UsedAt);
    if (Use.Path != Fix.At.Path &&
        none_of(Fix.AlsoAt, [&](const Place &P) { return P.Path == Use.Path; }))
      Fix.AlsoAt.push_back(Use);
  };
  std::set<UnitId> Units = {At->Id};
  for (const UnitSet *Affected : F.Affected)
    Affected->forEach([&](UnitId Unit) {
      if (I.Links.of(Unit).anyCommon(F.In))
        Units.insert(Unit);
    });
  for (UnitId Unit : Units)
    Add(*I.Units.load(Unit));
  Result.Fix = std::move(Fix);
}

} // namespace odr
