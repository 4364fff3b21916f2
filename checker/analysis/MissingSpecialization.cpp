//===- MissingSpecialization.cpp - odr-missing-specialization -------------===//

#include "analysis/Account.h"

using namespace llvm;

namespace odr {

static std::string latentMessage(const Account &A,
                                 const Specialization *Missed) {
  const char *Kind = "a specialized member template";
  if (Missed && Missed->Kind == Specialization::Form::Partial)
    Kind = "a partial specialization";
  return A.At->quote(A.Root->Name) + " comes from " +
         describeOrigin(*A.At, *A.Root) + " in " + A.At->Name + ", but " +
         Kind + " that " + A.Other->Name + " sees would be chosen";
}

std::optional<Finding> describeMissingSpecialization(Account &A) {
  const UnitFacts &Other = *A.Other;
  const Specialization *Missed = Other.specialization(A.F.Culprit);
  Location Where = Missed ? Missed->Where : A.OtherRoot->Where;
  A.blame(Other, Where);
  if (!A.concernsUser())
    return std::nullopt;

  std::string Message;
  if (!A.OtherRoot)
    Message = latentMessage(A, Missed);
  else if (A.Subject == A.F.Entity)
    Message = A.contrast(A.Subject);
  else
    Message = A.contrast(A.Subject) + " because " + A.At->Name +
              " misses the specialization for " + A.At->quote(A.Root->Name);

  A.noteRoot();
  A.note(Other, Where, A.At->Name + " does not see this specialization");
  bool Conditional = Missed && !Missed->Conditions.empty() &&
                     A.At->reads(Other.Files[Where.File]);
  if (Conditional)
    for (MacroId Id : Missed->Conditions)
      noteMacro(A, Other, Other.Macros[Id].Name, &Other.Macros[Id], Where);
  A.noteLayout();

  constexpr FileId MainFile = 1;
  bool Unincludable =
      Where.File == MainFile || (Other.Files[Where.File].DefinesOnce &&
                                 A.Root->Kind != EntityKind::Class);
  if (Missed && Missed->Kind == Specialization::Form::Explicit &&
      Unincludable && !Missed->Declaration.empty())
    A.Result.Fix = {Remedy::Action::Declare,
                    Other.place(Missed->Primary),
                    Other.place(Where),
                    Missed->Declaration,
                    {}};
  else
    A.proposeInclude();
  return A.finish(Message + A.consequence() + A.dependent());
}

} // namespace odr
