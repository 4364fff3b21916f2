//===- LateSpecialization.cpp - odr-late-specialization -------------------===//

#include "analysis/Blame.h"
#include "analysis/CheckSteps.h"

namespace odr {

static std::optional<Finding> describeFault(AnalysisContext &Context,
                                            const Fault &F) {
  FindingBuilder Builder(Context, F);
  const UnitFacts &At = *Builder.At;
  Location Where;
  if (const Specialization *Late = At.specialization(Builder.F.Culprit))
    Where = Late->Where;
  Builder.blame(At, Where);
  if (!Builder.concernsUser())
    return std::nullopt;

  std::string Message;
  if (!Builder.OtherRoot)
    Message = At.quote(Builder.Root->Name) + " comes from " +
              describeOrigin(At, *Builder.Root) + " in " + At.Name +
              " because the partial specialization that would be chosen is "
              "declared too late";
  else
    Message = Builder.contrast(Builder.Subject) + " because " + At.Name +
              " sees the specialization" +
              (Builder.Subject == Builder.F.Entity
                   ? ""
                   : " for " + At.quote(Builder.Root->Name)) +
              " too late";

  if (Where)
    Builder.Result.Culprits = {missedFile(At.Files[Where.File])};
  Builder.noteRoot();
  Builder.note(At, Where,
               At.Name + " sees this specialization only after instantiating " +
                   At.quote(Builder.Root->Name));
  Builder.noteLayout();
  Builder.proposeInclude();
  return Builder.finish(Message + Builder.consequence() + Builder.dependent());
}

const CheckSteps LateSpecializationSteps = {describeFault};

} // namespace odr
