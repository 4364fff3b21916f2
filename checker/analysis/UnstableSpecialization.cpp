//===- UnstableSpecialization.cpp - odr-unstable-specialization -----------===//

#include "analysis/Account.h"

using namespace llvm;

namespace odr {

/// What a unit would make of the root at its end.
static std::string revisionMessage(const Account &A, const Revision &R) {
  const UnitFacts &At = *A.At;
  std::string Name = At.Terms.print(R.Name);
  if (R.Pattern) {
    std::string Before = describeOrigin(At, *A.Root);
    std::string After = "the primary template";
    if (At.Terms[R.Pattern].Kind == TermKind::Partial)
      After = A.Root->has(Definition::FromSpecialization)
                  ? "another"
                  : "a partial specialization";
    return "'" + Name + "' comes from " + Before + " in " + At.Name +
           ", though " + After + " applies by the end of the file,";
  }
  if (!R.Before)
    return "'" + Name + "' rests on " + At.quote(R.Member) + " in " + At.Name +
           ", which would give another answer by the end of the file,";
  auto Spell = [&](TermId Value) {
    return At.Terms[Value].Kind == TermKind::Atom &&
                   A.Root->Kind != EntityKind::Class
               ? At.Terms.print(Value)
               : At.quote(Value);
  };
  if (R.Member)
    Name += "::" + At.Terms.print(R.Member);
  bool Base = !R.Member && A.Root->Kind == EntityKind::Class;
  return "'" + Name + (Base ? "' has base " : "' is ") + Spell(R.Before) +
         " in " + At.Name + ", though it would be " + Spell(R.After) +
         " by the end of the file,";
}

static std::string blameIncompleteType(Account &A) {
  const UnitFacts &At = *A.At;
  const IncompleteType &Type = *find_if(A.Root->Incomplete, [&](auto &T) {
    return At.key(T.Name) == A.F.Culprit;
  });
  std::string Name = At.quote(Type.Name);
  const Definition *Elsewhere =
      A.Other ? A.Other->definition(A.F.Culprit) : nullptr;
  if (Type.Defined || !Elsewhere)
    A.blame(At, Type.Defined ? Type.Defined : Type.Declared);
  else
    A.blame(*A.Other, Elsewhere->Where);

  bool Inside = Type.Declared.File == Type.Defined.File &&
                Type.Declared.Line == Type.Defined.Line;
  if (Inside) {
    A.note(At, Type.Defined, Name + " is incomplete until its closing brace");
  } else {
    A.note(At, Type.Declared,
           At.Name + " has only this declaration of " + Name +
               " at that point");
    if (Type.Defined || Elsewhere) {
      A.Result.Notes.push_back({A.Result.Cause, Name + " is defined here"});
      A.proposeInclude();
    }
    if (A.Result.Fix && Type.Declared.File == A.use().File) {
      A.Result.Fix->Kind = Remedy::Action::ReplaceDeclaration;
      A.Result.Fix->At = At.place(Type.Declared);
    }
  }
  return Name + " is incomplete where " + At.Name + " instantiates " +
         (A.Subject == A.F.Entity ? "it" : At.quote(A.Root->Name));
}

static std::string blameOverload(Account &A) {
  const UnitFacts *Knower = A.At.get();
  Mention Overload;
  if (const Revision *R = A.At->revision(A.F.Entity))
    Overload = R->Overload;
  bool Later = A.At->key(Overload.Name) == A.F.Culprit;
  if (!Later) {
    Knower = A.Other.get();
    for (const Mention &M : A.OtherRoot->Overloads)
      if (Knower->key(M.Name) == A.F.Culprit)
        Overload = M;
    for (const Binding &Call : A.OtherRoot->Bindings)
      if (Knower->key(Call.Name) == A.F.Culprit)
        Overload = {Call.Name, Call.Declared};
  }
  std::string Name = Knower->quote(Overload.Name);
  A.blame(*Knower, Overload.Where);
  A.note(*Knower, Overload.Where,
         A.At->Name +
             (Later ? " declares this " + Name + " only after instantiating "
                    : " has not declared this " + Name +
                          " when it instantiates ") +
             A.At->quote(A.Root->Name));
  A.proposeInclude();
  return A.At->Name + (Later ? " declares an overload of " + Name + " too late"
                             : " does not see an overload of " + Name);
}

std::optional<Finding> describeUnstableSpecialization(Account &A) {
  std::string Message = A.OtherRoot
                            ? A.contrast(A.Subject)
                            : revisionMessage(A, *A.At->revision(A.F.Entity));
  A.noteRoot();
  if (A.F.Why == Cause::Reason::IncompleteType) {
    Message += " because " + blameIncompleteType(A);
  } else if (A.F.Why == Cause::Reason::Overload) {
    Message += " because " + blameOverload(A);
  } else {
    Message = StringRef(Message).rtrim(',').str();
    A.blame(*A.At, A.Root->Where);
    A.note(*A.At, A.Root->Where,
           "the result depends on what is declared before the point of "
           "instantiation");
  }
  if (!A.concernsUser())
    return std::nullopt;
  A.noteLayout();
  return A.finish(Message + A.consequence() + A.dependent());
}

} // namespace odr
