//===- Sentences.cpp - The phrases that all checks share ------------------===//

#include "analysis/Account.h"
#include "analysis/Dependents.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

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

static std::string describePart(const UnitFacts &Unit, const Part &P,
                                bool InFull = false) {
  std::string Name = Unit.quote(P.Name);
  std::string Type = "'" + Unit.Terms.print(P.Value, InFull) + "'";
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
  if (First == Second) {
    First = describePart(A.Unit, *X, /*InFull=*/true);
    Second = describePart(B.Unit, *Y, /*InFull=*/true);
  }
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

} // namespace odr
