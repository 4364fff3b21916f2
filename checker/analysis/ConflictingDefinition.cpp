//===- ConflictingDefinition.cpp - odr-conflicting-definition -------------===//

#include "analysis/Account.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

/// Whether this is no macro's name but a condition, such as __has_include(<x>).
static bool isCondition(StringRef Name) { return Name.contains('('); }

void noteMacro(Account &A, const UnitFacts &Unit, StringRef Name,
               const Macro *State, Location Otherwise) {
  std::string Quoted = "'" + Name.str() + "'";
  if (isCondition(Name))
    return A.note(Unit, Otherwise,
                  Quoted + " is " + (State ? State->Body : "not asked") +
                      " in " + Unit.Name);
  if (!State)
    return A.note(Unit, Otherwise,
                  Quoted + " has no effect on this in " + Unit.Name);
  if (State->From == Macro::Source::Undefined)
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
    return (isCondition(Name) ? " because of '" : " because of macro '") +
           Name + "'";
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
    if (X.Unit.key(M.First->Name) != Y.Unit.key(M.Second->Name))
      return " because they see different declarations of '" +
             baseName(X.Unit.Terms, M.First->Name).str() + "'";
    return " because " + X.Unit.quote(M.First->Name) + " differs";
  }
  case Cause::Reason::Overload: {
    Mismatch<Binding> M = callMismatch(X, Y);
    if (isDestruction(X, Y, M)) {
      auto [Knower, Call] =
          M.First ? std::pair(X, M.First) : std::pair(Y, M.Second);
      A.note(Knower.Unit, Call->Declared,
             "only " + Knower.Unit.Name + " calls this destructor");
      return " because " + (M.First ? Y : X).Unit.Name + " deletes " +
             Knower.Unit.quote(Knower.Unit.Terms.scopeOf(Call->Name)) +
             " while it is incomplete";
    }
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

/// The contrast between two definitions that differ only in what they borrow.
static std::string contrastBorrowed(const Account &A, Side Code) {
  const UnitFacts &At = Code.Unit;
  return At.quote(A.Root->Name) + " uses " +
         (Code.Def.has(Definition::DefaultArgument)
              ? "a default argument of " +
                    At.quote(At.Terms.scopeOf(Code.Def.Name))
              : At.quote(Code.Def.Name)) +
         ", which has one definition in " + At.Name + " and another in " +
         A.Other->Name;
}

std::optional<Finding> describeConflictingDefinition(Account &A) {
  Key Borrowed = A.F.Borrowed;
  Side X = {*A.At, Borrowed ? *A.At->borrowed(Borrowed) : *A.Root};
  Side Y = {*A.Other, Borrowed ? *A.Other->borrowed(Borrowed) : *A.OtherRoot};
  A.blame(Y.Unit, Y.Def.Where);
  if (!A.concernsUser())
    return std::nullopt;

  auto Coincide = [&](Location A, Location B) {
    return X.Unit.Files[A.File].Path == Y.Unit.Files[B.File].Path &&
           A.Line == B.Line && A.Column == B.Column;
  };
  if (Borrowed) {
    // A baseline must go on knowing it, whichever of its users is quoted.
    A.Result.Subject = X.Unit.Terms.print(X.Def.Name);
    A.note(X.Unit, X.Def.Where,
           Coincide(X.Def.Where, Y.Def.Where)
               ? "each file has its own copy of this, but they share " +
                     X.Unit.quote(A.Root->Name)
               : X.Unit.Name + " has this definition");
  }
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
  return A.finish((Borrowed ? contrastBorrowed(A, X) : A.contrast(A.Subject)) +
                  Because + A.consequence());
}

} // namespace odr
