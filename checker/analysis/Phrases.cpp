//===- Phrases.cpp - Definitions and their differences, in words ----------===//

#include "analysis/Phrases.h"
#include "support/Text.h"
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

static std::string contrastParts(Side A, Side B, Mismatch<Part> Parts) {
  auto [X, Y] = Parts;
  const std::string InA = " in " + A.Unit.Name, InB = " in " + B.Unit.Name;
  const Part &Any = X ? *X : *Y;
  bool Runs = A.Def.Kind == EntityKind::Function;
  if (Any.Kind == Part::Role::Statement && (Runs || !Any.Name))
    return (Runs ? " has one body" : " has one initializer") + InA +
           " and another" + InB;
  if (!X || !Y)
    return " has " + describePart(X ? A.Unit : B.Unit, Any) + (X ? InA : InB) +
           " but not" + (X ? InB : InA);
  if (X->Kind == Part::Role::Value && Y->Kind == Part::Role::Value)
    return " is " + A.Unit.Terms.print(X->Value) + InA + " but " +
           B.Unit.Terms.print(Y->Value) + InB;
  if (X->Kind == Part::Role::Type && Runs)
    return " returns " + A.Unit.quote(X->Value) + InA + " but " +
           B.Unit.quote(Y->Value) + InB;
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

std::string contrast(Side A, Side B) {
  const std::string Name = A.Unit.quote(A.Def.Name);
  const std::string InA = " in " + A.Unit.Name, InB = " in " + B.Unit.Name;
  if (A.Def.From != B.Def.From ||
      A.Unit.key(A.Def.Pattern) != B.Unit.key(B.Def.Pattern)) {
    std::string X = describeOrigin(A.Unit, A.Def),
                Y = describeOrigin(B.Unit, B.Def);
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
    return Name + " is " + counted(A.Def.Size, "byte") + InA + " but " +
           utostr(B.Def.Size) + InB;
  if (A.Def.Alignment != B.Def.Alignment)
    return Name + " is aligned to " + counted(A.Def.Alignment, "byte") + InA +
           " but to " + utostr(B.Def.Alignment) + InB;
  if (Unshared & Definition::PassedInMemory)
    return OnlyOne(Definition::PassedInMemory,
                   " is non-trivial, and so passed in memory,");
  return Name + (layoutsDiffer(A, B) ? " has one layout" : " has one meaning") +
         InA + " and another" + InB;
}

TypeLayout layoutOf(const UnitFacts &Unit, const Definition &D) {
  TypeLayout Layout = {Unit.Terms.print(D.Name), D.Size, D.Alignment, {}};
  for (const Part &P : D.Parts)
    if (P.Kind <= Part::Role::BitField)
      Layout.Fields.push_back({Unit.Terms.print(P.Name ? P.Name : P.Value),
                               Unit.Terms.print(P.Value), P.OffsetInBits,
                               P.SizeInBits, !P.Name});
  return Layout;
}

View viewOf(const UnitFacts &Unit, const Definition &D) {
  View V;
  V.Description = describeOrigin(Unit, D);
  V.Definition = Unit.place(D.Where);
  V.IsSpecialization = D.From == Origin::Specialized ||
                       Unit.Terms[D.Pattern].Kind == TermKind::Partial;
  if (D.has(Definition::LaidOut))
    V.Layouts.push_back(layoutOf(Unit, D));
  return V;
}

} // namespace odr
