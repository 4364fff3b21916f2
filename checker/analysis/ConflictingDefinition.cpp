//===- ConflictingDefinition.cpp - odr-conflicting-definition -------------===//

#include "analysis/Account.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

void noteMacro(Account &A, const UnitFacts &Unit, StringRef Name,
               const Macro *State, Location Otherwise) {
  std::string Quoted = "'" + Name.str() + "'";
  if (!State || State->From == Macro::Source::Undefined)
    return A.note(Unit, Otherwise, Quoted + " is not defined in " + Unit.Name);
  if (!State->Body.empty() && State->Body.front() != '\n')
    Quoted += " as '" + State->Body + "'";
  const char *From = " here";
  if (State->From == Macro::Source::CommandLine)
    From = " from its command line";
  else if (State->From == Macro::Source::Compiler)
    From = " from the compiler, by its flags";
  A.note(Unit, State->Where ? State->Where : Otherwise,
         Unit.Name + " gets " + Quoted + From);
}

static void notePacking(Account &A, Side S) {
  if (S.Def.Packing)
    A.note(S.Unit, S.Def.PackedAt,
           "this sets the packing to " + utostr(S.Def.Packing) + " in " +
               S.Unit.Name);
}

/// Adds the notes on the culprit, and returns the words for it.
static std::string blameCulprit(Account &A, Side X, Side Y) {
  switch (A.F.Why) {
  case Cause::Reason::Macro: {
    Mismatch<Macro> M = macroMismatch(X, Y);
    const std::string &Name = (M.First ? M.First : M.Second)->Name;
    noteMacro(A, X.Unit, Name, M.First, X.Def.Where);
    noteMacro(A, Y.Unit, Name, M.Second, Y.Def.Where);
    return " because of macro '" + Name + "'";
  }
  case Cause::Reason::Packing:
    notePacking(A, X);
    notePacking(A, Y);
    return " because of '#pragma pack'";
  case Cause::Reason::Name: {
    Mismatch<Binding> M = meaningMismatch(X, Y);
    for (auto [S, Name] : {std::pair(X, M.First), std::pair(Y, M.Second)})
      A.note(S.Unit, Name->Declared,
             S.Unit.quote(Name->Name) + " is " + S.Unit.quote(Name->Meaning) +
                 " in " + S.Unit.Name);
    return " because " + X.Unit.quote(M.First->Name) + " differs";
  }
  case Cause::Reason::Overload: {
    Mismatch<Binding> M = callMismatch(X, Y);
    std::string Name;
    for (auto [S, Call] : {std::pair(X, M.First), std::pair(Y, M.Second)})
      if (Call) {
        Name = "'" + baseName(S.Unit.Terms, Call->Name).str() + "'";
        A.note(S.Unit, Call->Declared,
               "in " + S.Unit.Name + " it calls this " + Name);
      }
    return " because they see different overloads of " + Name;
  }
  case Cause::Reason::Flag: {
    Mismatch<std::string> M = flagMismatch(X.Unit, Y.Unit);
    for (auto [S, Flag] : {std::pair(X, M.First), std::pair(Y, M.Second)})
      if (Flag)
        A.note(S.Unit, S.Def.Where,
               S.Unit.Name + " is compiled with '" + *Flag + "'");
    // A language level that differs may be innocent.
    const std::string &Flag = M.First ? *M.First : *M.Second;
    return StringRef(Flag).starts_with("-std=") ? ""
                                                : " because of '" + Flag + "'";
  }
  default:
    return "";
  }
}

std::optional<Finding> describeConflictingDefinition(Account &A) {
  Side X = {*A.At, *A.Root}, Y = {*A.Other, *A.OtherRoot};
  A.blame(Y.Unit, Y.Def.Where);
  if (!A.concernsUser())
    return std::nullopt;

  auto Coincide = [&](Location A, Location B) {
    return X.Unit.Files[A.File].Path == Y.Unit.Files[B.File].Path &&
           A.Line == B.Line && A.Column == B.Column;
  };
  if (!Coincide(X.Def.Where, Y.Def.Where))
    A.note(Y.Unit, Y.Def.Where, Y.Unit.Name + " has this definition");
  Mismatch<Part> Parts = partMismatch(X, Y, /*WithCode=*/true);
  if (Parts.First && Parts.Second &&
      Coincide(Parts.First->Where, Parts.Second->Where)) {
    if (Parts.First->Where && !Coincide(X.Def.Where, Parts.Second->Where))
      A.note(X.Unit, Parts.First->Where, "the first difference is here");
  } else {
    for (auto [S, P] : {std::pair(X, Parts.First), std::pair(Y, Parts.Second)})
      if (P && P->Where)
        A.note(S.Unit, P->Where,
               "the first difference is here in " + S.Unit.Name);
  }
  std::string Because = blameCulprit(A, X, Y);
  A.noteLayout();
  return A.finish(A.contrast(A.Subject) + Because + A.consequence());
}

} // namespace odr
