//===- LateSpecialization.cpp - odr-late-specialization -------------------===//

#include "analysis/Account.h"

namespace odr {

std::optional<Finding> describeLateSpecialization(Account &A) {
  const UnitFacts &At = *A.At;
  Location Where;
  if (const Specialization *Late = At.specialization(A.F.Culprit))
    Where = Late->Where;
  A.blame(At, Where);
  if (!A.concernsUser())
    return std::nullopt;

  std::string Message;
  if (!A.OtherRoot)
    Message = At.quote(A.Root->Name) + " comes from " +
              describeOrigin(At, *A.Root) + " in " + At.Name +
              " because the partial specialization that would be chosen is "
              "declared too late";
  else
    Message =
        A.contrast(A.Subject) + " because " + At.Name +
        " sees the specialization" +
        (A.Subject == A.F.Entity ? "" : " for " + At.quote(A.Root->Name)) +
        " too late";

  A.noteRoot();
  A.note(At, Where,
         At.Name + " sees this specialization only after instantiating " +
             At.quote(A.Root->Name));
  A.noteLayout();
  A.proposeInclude();
  return A.finish(Message + A.consequence() + A.dependent());
}

} // namespace odr
