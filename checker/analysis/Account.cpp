//===- Account.cpp - Putting a fault into words ---------------------------===//

#include "analysis/Account.h"
#include "analysis/Comparison.h"
#include "analysis/Dependents.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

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
  Result.Latent = F.Latent;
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
        Own.Root.Why == F.Why && Own.Root.Culprit == F.Culprit) {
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

//===--- Sentences --------------------------------------------------------===//

std::string describeOrigin(const UnitFacts &Unit, const Definition &D) {
  if (D.From == Origin::Specialized)
    return "an explicit specialization";
  if (D.From != Origin::Instantiated)
    return "the definition";
  if (Unit.Terms[D.Pattern].Kind == TermKind::Partial)
    return "a partial specialization";
  if (D.has(Definition::FromSpecialization))
    return "a specialized member template";
  if (D.Kind == EntityKind::Concept)
    return "the concept";
  return D.Template ? "the primary template" : "the class template";
}

static std::string bytes(uint64_t Count) {
  return utostr(Count) + (Count == 1 ? " byte" : " bytes");
}

static std::string describePart(const UnitFacts &Unit, const Part &P) {
  std::string Name = Unit.quote(P.Name), Type = Unit.quote(P.Value);
  switch (P.Kind) {
  case Part::Role::Base:
    return "base " + Type;
  case Part::Role::VirtualBase:
    return "virtual base " + Type;
  case Part::Role::Field:
    return "field " + Name + " of type " + Type;
  case Part::Role::BitField:
    return utostr(P.SizeInBits) + "-bit field " + Name + " of type " + Type;
  case Part::Role::VirtualFunction:
    return "virtual function '" + baseName(Unit.Terms, P.Name).str() + "'";
  case Part::Role::Enumerator:
    return "enumerator " + Name +
           (P.Value ? " = " + Unit.Terms.print(P.Value) : "");
  case Part::Role::MemberType:
    return "member type " + Name + " = " + Type;
  case Part::Role::UnderlyingType:
    return "underlying type " + Type;
  case Part::Role::Type:
    return "type " + Type;
  case Part::Role::Value:
    return "value " + Unit.Terms.print(P.Value);
  case Part::Role::Statement:
    return "an initializer for " + Name;
  }
  llvm_unreachable("unknown role");
}

std::string Account::contrastParts(Side A, Side B, Mismatch<Part> Parts) const {
  auto [X, Y] = Parts;
  const std::string InA = " in " + At->Name, InB = " in " + Other->Name;
  const Part &Any = X ? *X : *Y;
  bool Runs = A.Def.Kind == EntityKind::Function;
  if (Any.Kind == Part::Role::Statement && (Runs || !Any.Name))
    return (Runs ? " has one body" : " has one initializer") + InA +
           " and another" + InB;
  if (!X || !Y)
    return " has " + describePart(X ? *At : *Other, Any) + (X ? InA : InB) +
           " but not" + (X ? InB : InA);
  if (X->Kind == Part::Role::Value && Y->Kind == Part::Role::Value)
    return " is " + At->Terms.print(X->Value) + InA + " but " +
           Other->Terms.print(Y->Value) + InB;
  if (X->Kind == Part::Role::Type && Runs)
    return " returns " + At->quote(X->Value) + InA + " but " +
           Other->quote(Y->Value) + InB;
  std::string First = describePart(A.Unit, *X),
              Second = describePart(B.Unit, *Y);
  if (First == Second)
    return " has " + First + InA + " and a different one" + InB;
  return " has " + First + InA + " but " + Second + InB;
}

std::string Account::contrast(Key Entity) const {
  Side A = first(Entity), B = second(Entity);
  const std::string Name = At->quote(A.Def.Name);
  const std::string InA = " in " + At->Name, InB = " in " + Other->Name;
  if (A.Def.From != B.Def.From ||
      At->key(A.Def.Pattern) != Other->key(B.Def.Pattern)) {
    std::string X = describeOrigin(*At, A.Def),
                Y = describeOrigin(*Other, B.Def);
    return Name + " comes from " + X + InA + " but from " +
           (X == Y ? "another" : Y) + InB;
  }
  uint16_t Unshared = A.Def.Flags ^ B.Def.Flags;
  auto OnlyOne = [&](Definition::Flag Flag, const char *What) {
    return Name + What + (A.Def.has(Flag) ? InA : InB) + " but not" +
           (A.Def.has(Flag) ? InB : InA);
  };
  if (Unshared & Definition::OutOfLine)
    return Name + " is an inline function" +
           (A.Def.has(Definition::OutOfLine) ? InB : InA) +
           " but has another definition" +
           (A.Def.has(Definition::OutOfLine) ? InA : InB);
  if (Unshared & Definition::Union)
    return OnlyOne(Definition::Union, " is a union");
  if (auto Parts = partMismatch(A, B, /*WithCode=*/true))
    return Name + contrastParts(A, B, Parts);
  if (A.Def.Size != B.Def.Size)
    return Name + " is " + bytes(A.Def.Size) + InA + " but " +
           utostr(B.Def.Size) + InB;
  if (A.Def.Alignment != B.Def.Alignment)
    return Name + " is aligned to " + bytes(A.Def.Alignment) + InA +
           " but to " + utostr(B.Def.Alignment) + InB;
  if (Unshared & Definition::PassedInMemory)
    return OnlyOne(Definition::PassedInMemory,
                   " is non-trivial, and so passed in memory,");
  return Name + (layoutsDiffer(A, B) ? " has one layout" : " has one meaning") +
         InA + " and another" + InB;
}

std::string Account::consequence() const {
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
  return ", so " + Name + " is " + bytes(A.Def.Size) + " in one and " +
         utostr(B.Def.Size) + " in the other";
}

std::string Account::dependent() const {
  if (Subject != F.Entity || (OtherRoot && Root->Kind != EntityKind::Concept))
    return "";
  Dependents Users(*At);
  std::vector<const Definition *> Gated = Users.gatedBy(*Root);
  const Definition *User = Gated.empty() ? nullptr : Gated.back();
  if (!User && Root->Kind == EntityKind::Concept)
    User = Users.firstUser(*Root);
  return User ? "; " + At->quote(User->Name) + " depends on it" : "";
}

//===--- Notes ------------------------------------------------------------===//

void Account::note(const UnitFacts &Unit, Location Where, std::string Message) {
  Result.Notes.push_back(
      {Where ? Unit.place(Where) : Result.Where, std::move(Message)});
}

void Account::noteRoot() {
  if (Subject != F.Entity)
    note(*At, Root->Where, "the choice rests on this: " + contrast(F.Entity));
}

void Account::noteLayout() {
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
               bytes(User->Size) + ", depends on it");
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

//===--- Who saw what -----------------------------------------------------===//

TypeLayout layoutOf(const UnitFacts &Unit, const Definition &D) {
  TypeLayout Layout = {Unit.Terms.print(D.Name), D.Size, D.Alignment, {}};
  for (const Part &P : D.Parts)
    if (P.Kind <= Part::Role::BitField)
      Layout.Fields.push_back({Unit.Terms.print(P.Name ? P.Name : P.Value),
                               Unit.Terms.print(P.Value), P.OffsetInBits,
                               P.SizeInBits, !P.Name});
  return Layout;
}

View Account::viewOf(const UnitFacts &Unit) const {
  const Definition *Seen = Unit.definition(Subject);
  const Definition &D = Seen ? *Seen : *Unit.definition(F.Entity);
  View V = {{Unit.Id}, describeOrigin(Unit, D), Unit.place(D.Where), {}, false,
            {}};
  if (D.has(Definition::LaidOut))
    V.Layouts.push_back(layoutOf(Unit, D));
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

void Account::addViews() {
  std::vector<uint64_t> Meanings = {digest(*At, *Root)};
  Result.Views.push_back(viewOf(*At));
  if (OtherRoot) {
    Meanings.push_back(digest(*Other, *OtherRoot));
    Result.Views.push_back(viewOf(*Other));
  }

  constexpr size_t MostViews = 6;
  for (const Variant &V : I.Claims.Entities.find(F.Entity)->second) {
    V.Units.forEach([&](UnitId Unit) {
      if (!I.Links.of(Unit).anyCommon(F.In))
        return;
      size_t Number = find(Meanings, V.Meaning) - Meanings.begin();
      if (Number == Meanings.size() && Number < MostViews && OtherRoot) {
        I.Consulted.insert(Unit);
        Meanings.push_back(V.Meaning);
        Result.Views.push_back(viewOf(*I.Units.load(Unit)));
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
void Account::addRemoteHolders() {
  DenseSet<Key> Listed(Holders.begin(), Holders.end());
  Listed.insert(Subject);
  Listed.insert(F.Entity);
  for (const Symptom &S : F.Symptoms) {
    if (Listed.contains(S.Entity) ||
        !is_contained(Result.Views[0].Units, S.At) ||
        !is_contained(Result.Views[1].Units, S.Other))
      continue;
    Facts X = I.Units.load(S.At), Y = I.Units.load(S.Other);
    Side A = {*X, *X->definition(S.Entity)}, B = {*Y, *Y->definition(S.Entity)};
    if (A.Def.From != Origin::Written || !merit(A, B))
      continue;
    Listed.insert(S.Entity);
    I.Consulted.insert({S.At, S.Other});
    Result.Views[0].Layouts.push_back(layoutOf(*X, A.Def));
    Result.Views[1].Layouts.push_back(layoutOf(*Y, B.Def));
  }
}

Finding Account::finish(std::string Message) {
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
      List += (List.empty() ? "" : ", ") + I.Input.Units[Unit].Name;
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
