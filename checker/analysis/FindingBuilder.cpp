//===- FindingBuilder.cpp - Putting a fault into words --------------------===//

#include "analysis/FindingBuilder.h"
#include "analysis/Dependents.h"
#include "analysis/RootCause.h"
#include "support/Text.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

Finding startFinding(AnalysisContext &Context, const Fault &F,
                     const UnitFacts &At, const UnitFacts *Other) {
  Finding Result;
  Result.Kind = F.Kind;
  Result.CauseId = mix(uint64_t(F.Kind), F.Culprit ? F.Culprit : F.Entity);
  Result.Programs = Context.Links.names(F.In);
  Result.QuotedUnits = {At.Id};
  if (Other)
    Result.QuotedUnits.push_back(Other->Id);
  Context.Quoted.insert(Result.QuotedUnits.begin(), Result.QuotedUnits.end());
  return Result;
}

FindingBuilder::FindingBuilder(AnalysisContext &Context, const Fault &F)
    : F(F), Subject(F.Entity), Context(Context) {
  chooseUnits();
  Root = At->definition(F.Entity);
  assert(Root && "the unit at fault has the entity");
  OtherRoot = Other ? Other->definition(F.Entity) : nullptr;
  // A unit that only declares a partial specialization is no contrast.
  if (F.Latent && OtherRoot && OtherRoot->From != Origin::Specialized)
    OtherRoot = nullptr;
  if (OtherRoot)
    chooseSubjectAndHolders();

  Result = startFinding(Context, F, *At, Other.get());
  Result.Subject = At->Terms.print(Root->Name);
  Result.Latent = F.Latent || !OtherRoot;
  Result.Where = At->place(use());
}

constexpr int HighestHolderRank = 8;

/// How well a class shows the harm: the user's Scene beats
/// std::optional<Ref<Actor>>, and a changed size beats a moved field. Zero if
/// its layout is the same.
static int holderRank(Side A, Side B) {
  if (A.Def.Kind != EntityKind::Class || !layoutsDiffer(A, B))
    return 0;
  return 1 + (A.Def.Size != B.Def.Size) + (A.Def.From == Origin::Written) * 2 +
         !A.file().System * 4;
}

/// Quotes a pair of units that both lay out a holder, if there is one.
void FindingBuilder::chooseUnits() {
  At = Context.Units.load(F.At);
  Other = F.Other ? Context.Units.load(*F.Other) : nullptr;
  constexpr size_t MostTried = 64;
  int Best = 0;
  for (const Symptom &S : ArrayRef(F.Symptoms).take_front(MostTried)) {
    if (S.Distance == 0)
      continue;
    Facts A = Context.Units.load(S.At), B = Context.Units.load(S.Other);
    const Definition *X = A->definition(F.Entity), *Y = B->definition(F.Entity);
    if (!X || !Y)
      continue;
    Classification Own = classifyDiff({*A, *X}, {*B, *Y});
    int Rank = holderRank({*A, *A->definition(S.Entity)},
                          {*B, *B->definition(S.Entity)});
    if (Rank > Best && Own.differs() && Own.Root.At == S.At &&
        Own.Root.Why == F.Why && Own.Root.Culprit == F.Culprit &&
        Own.Root.InternalCode == F.InternalCode) {
      Best = Rank;
      At = A;
      Other = B;
    }
  }
}

void FindingBuilder::chooseSubjectAndHolders() {
  // A symptom seen between two other units may differ here for another reason.
  RootCauseFinder Pair(At, Other, Context.Links.shareImage(At->Id, Other->Id));
  std::vector<Symptom> Shown;
  DenseSet<Key> Seen = {F.Entity};
  for (const Symptom &S : F.Symptoms)
    if (Seen.insert(S.Entity).second &&
        any_of(Pair.causes(S.Entity), [&](const RootCauseFinder::Found &C) {
          return C.Root.Entity == F.Entity ||
                 (F.Why != RootCause::Reason::Specialization &&
                  C.Root.sharesCulprit(F));
        }))
      Shown.push_back(S);
  sort(Shown, [](const Symptom &X, const Symptom &Y) {
    return std::tie(X.Distance, X.Entity) < std::tie(Y.Distance, Y.Entity);
  });

  for (const Symptom &S : Shown) {
    const Classification &Own = Pair.classification(S.Entity);
    // The user knows Ref<Door> better than the IsActor<Door> that gates it.
    if (F.Kind != Check::ConflictingDefinition && Own.ChosenDifferently &&
        Own.State != Classification::Status::IsRoot &&
        first(S.Entity).Def.Template && !first(S.Entity).file().System)
      Subject = S.Entity;
  }
  for (int Rank = HighestHolderRank; Rank > 0; --Rank)
    for (const Symptom &S : Shown)
      if (S.Entity != Subject &&
          holderRank(first(S.Entity), second(S.Entity)) == Rank)
        Holders.push_back(S.Entity);
}

bool FindingBuilder::concernsUser() const {
  return (CauseFile && !CauseFile->System) || involvesUserCode(*At, *Root) ||
         (!Holders.empty() && involvesUserCode(*At, first(Holders[0]).Def));
}

const Part *FindingBuilder::heldAs() const {
  if (Holders.empty())
    return nullptr;
  for (Key Naming : {Subject, F.Entity, Key(0)})
    if (auto Member =
            resizedPart(first(Holders[0]), second(Holders[0]), Naming))
      return Member.First;
  return nullptr;
}

Location FindingBuilder::use() const {
  if (F.Kind == Check::ConflictingDefinition && At->inUserCode(Root->Where))
    return Root->Where;
  // The field in "struct Scene { Ref<Actor> hero; };".
  if (!Holders.empty() && first(Holders[0]).Def.From == Origin::Written)
    if (const Part *Member = heldAs(); Member && At->inUserCode(Member->Where))
      return Member->Where;
  for (Location L : {first(Subject).Def.UsedAt, Root->UsedAt})
    if (At->inUserCode(L))
      return L;
  return Root->Where;
}

void FindingBuilder::note(const UnitFacts &Unit, Location Where,
                          std::string Message) {
  Result.Notes.push_back(
      {Where ? Unit.place(Where) : Result.Where, std::move(Message)});
}

void FindingBuilder::blame(const UnitFacts &Unit, Location Where) {
  Result.Cause = Unit.place(Where);
  CauseFile = Where ? &Unit.Files[Where.File] : nullptr;
  if (Result.Where.System && Unit.inUserCode(Where))
    Result.Where = Result.Cause;
}

void FindingBuilder::proposeInclude() {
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
      if (Context.Links.of(Unit).anyCommon(F.In))
        Units.insert(Unit);
    });
  for (UnitId Unit : Units)
    Add(*Context.Units.load(Unit));
  Result.Fix = std::move(Fix);
}

//===--- Phrases and notes that all checks share --------------------------===//

std::string FindingBuilder::consequence() const {
  if (!OtherRoot)
    return "";
  Key Shown = Holders.empty() ? Subject : Holders[0];
  Side A = first(Shown), B = second(Shown);
  if (!layoutsDiffer(A, B))
    return "";
  std::string Name = Holders.empty() ? "it" : At->quote(A.Def.Name);
  if (A.Def.Size == B.Def.Size)
    return Holders.empty() ? "" : ", so " + Name + " has two layouts";
  // The contrast has given the sizes already.
  if (Holders.empty() && A.Def.From == B.Def.From &&
      At->key(A.Def.Pattern) == Other->key(B.Def.Pattern) &&
      !partMismatch(A, B, /*WithCode=*/true))
    return "";
  return ", so " + Name + " is " + counted(A.Def.Size, "byte") +
         " in one and " + utostr(B.Def.Size) + " in the other";
}

std::string FindingBuilder::dependent() const {
  if (Subject != F.Entity || (OtherRoot && Root->Kind != EntityKind::Concept))
    return "";
  Dependents Users(*At);
  std::vector<const Definition *> Gated = Users.gatedBy(*Root);
  const Definition *User = Gated.empty() ? nullptr : Gated.back();
  if (!User && Root->Kind == EntityKind::Concept)
    User = Users.firstUser(*Root);
  return User ? "; " + At->quote(User->Name) + " depends on it" : "";
}

void FindingBuilder::noteRoot() {
  if (Subject != F.Entity)
    note(*At, Root->Where, "the choice rests on this: " + contrast(F.Entity));
}

void FindingBuilder::noteLayout() {
  if (!OtherRoot) {
    // With one layout to go by, the holder has no second size to give.
    const Definition *User = Dependents(*At).firstUser(*Root);
    if (User && User->Kind == EntityKind::Class &&
        Root->has(Definition::LaidOut) &&
        any_of(User->Parts, [&](const Part &P) {
          return P.Kind <= Part::Role::BitField && At->key(P.Value) == F.Entity;
        }))
      note(*At, User->Where,
           "the layout of " + At->quote(User->Name) + ", now " +
               counted(User->Size, "byte") + ", depends on it");
    return;
  }
  Key Shown = Holders.empty() ? Subject : Holders[0];
  Side A = first(Shown), B = second(Shown);
  if (!layoutsDiffer(A, B))
    return;
  auto [X, Y] = movedPart(A, B, heldAs());
  if (!X)
    return;
  bool InBits = (X->OffsetInBits | Y->OffsetInBits) % 8;
  auto Offset = [&](const Part *P) {
    return utostr(P->OffsetInBits / (InBits ? 1 : 8));
  };
  std::string Class = At->Terms.print(A.Def.Name);
  note(*At, X->Where,
       (X->Name ? "'" + Class + "::" + At->Terms.print(X->Name) + "'"
                : "base " + At->quote(X->Value) + " of '" + Class + "'") +
           (InBits ? " is at bit " : " is at offset ") + Offset(X) + " in " +
           At->Name + " and at " + Offset(Y) + " in " + Other->Name);
}

void FindingBuilder::noteMacro(const UnitFacts &Unit, StringRef Name,
                               const Macro *State, Location Otherwise) {
  std::string Quoted = "'" + Name.str() + "'";
  if (Macro::isCondition(Name))
    return note(Unit, Otherwise,
                Quoted + " is " + (State ? State->Body : "not asked") + " in " +
                    Unit.Name);
  if (!State)
    return note(Unit, Otherwise,
                Quoted + " has no effect on this in " + Unit.Name);
  if (State->From == Macro::Source::Undefined)
    return note(Unit, Otherwise, Quoted + " is not defined in " + Unit.Name);
  if (!State->Body.empty() && State->Body.front() != '\n')
    Quoted += " as '" + State->Body + "'";
  const char *From = " here";
  if (State->From == Macro::Source::CommandLine)
    From = " from its command line";
  else if (State->From == Macro::Source::Compiler)
    From = " from the compiler, by its flags";
  note(Unit, State->Where ? State->Where : Otherwise,
       Unit.Name + " gets " + Quoted + From);
}

//===--- Who saw what -----------------------------------------------------===//

View FindingBuilder::viewOf(const UnitFacts &Unit) const {
  const Definition *Seen = Unit.definition(Subject);
  const Definition &D = Seen ? *Seen : *Unit.definition(F.Entity);
  View V = odr::viewOf(Unit, D);
  V.Units = {Unit.Id};
  for (Key Holder : Holders)
    if (const Definition *Class = Unit.definition(Holder))
      V.Layouts.push_back(layoutOf(Unit, *Class));

  Location Reached = D.UsedAt ? D.UsedAt : D.Where;
  for (FileId Id = 1; CauseFile && Id < Unit.Files.size(); ++Id)
    if (isSameFile(Unit.Files[Id], *CauseFile)) {
      V.SeesCause = Unit.Id != At->Id;
      Reached = {Id, 1, 1};
    }
  V.Includes = Unit.includesOf(Reached);
  return V;
}

void FindingBuilder::addViews() {
  std::vector<uint64_t> Meanings = {digest(*At, *Root)};
  Result.Views.push_back(viewOf(*At));
  if (OtherRoot) {
    Meanings.push_back(digest(*Other, *OtherRoot));
    Result.Views.push_back(viewOf(*Other));
  }

  constexpr size_t MostViews = 6;
  for (const Variant &V : Context.Index.Entities.find(F.Entity)->second) {
    V.Units.forEach([&](UnitId Unit) {
      if (!Context.Links.of(Unit).anyCommon(F.In))
        return;
      size_t Number = find(Meanings, V.Meaning) - Meanings.begin();
      if (Number == Meanings.size() && Number < MostViews && OtherRoot) {
        Context.Quoted.insert(Unit);
        Meanings.push_back(V.Meaning);
        Result.Views.push_back(viewOf(*Context.Units.load(Unit)));
      } else if (Number < Meanings.size() &&
                 Result.Views[Number].Units.front() != Unit) {
        Result.Views[Number].Units.push_back(Unit);
      }
    });
  }
  for (View &V : Result.Views)
    std::sort(V.Units.begin() + 1, V.Units.end());
}

/// Adds the user's classes that differ between other units of the same views.
void FindingBuilder::addRemoteHolders() {
  DenseSet<Key> Listed(Holders.begin(), Holders.end());
  Listed.insert(Subject);
  Listed.insert(F.Entity);
  for (const Symptom &S : F.Symptoms) {
    if (Listed.contains(S.Entity) ||
        !is_contained(Result.Views[0].Units, S.At) ||
        !is_contained(Result.Views[1].Units, S.Other))
      continue;
    Facts X = Context.Units.load(S.At), Y = Context.Units.load(S.Other);
    Side A = {*X, *X->definition(S.Entity)}, B = {*Y, *Y->definition(S.Entity)};
    if (A.Def.From != Origin::Written || A.Def.Kind != EntityKind::Class ||
        !layoutsDiffer(A, B))
      continue;
    Listed.insert(S.Entity);
    Context.Quoted.insert({S.At, S.Other});
    Result.Views[0].Layouts.push_back(layoutOf(*X, A.Def));
    Result.Views[1].Layouts.push_back(layoutOf(*Y, B.Def));
  }
}

Finding FindingBuilder::finish(std::string Message) {
  Result.Message = std::move(Message);
  addViews();
  if (OtherRoot)
    addRemoteHolders();
  // The message has named two units; a list is news only if there are more.
  size_t Count = 0;
  for (const View &V : Result.Views)
    Count += V.Units.size();
  if (Count <= (OtherRoot ? 2U : 1U))
    return std::move(Result);

  constexpr size_t MostListed = 5;
  for (const View &V : Result.Views) {
    std::string List;
    for (UnitId Unit : ArrayRef(V.Units).take_front(MostListed))
      List += (List.empty() ? "" : ", ") + Context.Input.Units[Unit].Name;
    if (V.Units.size() > MostListed)
      List += " and " + utostr(V.Units.size() - MostListed) + " more";
    bool Shared = count_if(Result.Views, [&](const View &W) {
                    return W.Definition.Path == V.Definition.Path &&
                           W.Definition.Line == V.Definition.Line;
                  }) > 1;
    Result.Notes.push_back(
        {V.Definition ? V.Definition : Result.Where,
         (Shared ? "one reading of this is shared by " : "this is used by ") +
             List});
  }
  return std::move(Result);
}

} // namespace odr
