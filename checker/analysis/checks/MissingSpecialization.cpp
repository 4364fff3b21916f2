//===- MissingSpecialization.cpp - odr-missing-specialization -------------===//

#include "analysis/Blame.h"
#include "analysis/CheckSteps.h"

using namespace llvm;

namespace odr {

static std::string latentMessage(const FindingBuilder &Builder,
                                 const Specialization *Missed) {
  const char *Kind = "a specialized member template";
  if (Missed && Missed->Kind == Specialization::Form::Partial)
    Kind = "a partial specialization";
  return Builder.At->quote(Builder.Root->Name) + " comes from " +
         describeOrigin(*Builder.At, *Builder.Root) + " in " +
         Builder.At->Name + ", but " + Kind + " that " + Builder.Other->Name +
         " sees would be chosen";
}

static std::optional<Finding> describeFault(AnalysisContext &Context,
                                            const Fault &F) {
  FindingBuilder Builder(Context, F);
  const UnitFacts &Other = *Builder.Other;
  const Specialization *Missed = Other.specialization(Builder.F.Culprit);
  Location Where = Missed ? Missed->Where : Builder.OtherRoot->Where;
  Builder.blame(Other, Where);
  if (!Builder.concernsUser())
    return std::nullopt;

  std::string Message;
  if (!Builder.OtherRoot)
    Message = latentMessage(Builder, Missed);
  else if (Builder.Subject == Builder.F.Entity)
    Message = Builder.contrast(Builder.Subject);
  else
    Message = Builder.contrast(Builder.Subject) + " because " +
              Builder.At->Name + " misses the specialization for " +
              Builder.At->quote(Builder.Root->Name);

  Builder.noteRoot();
  Builder.note(Other, Where,
               Builder.At->Name + " does not see this specialization");
  std::string Hidden =
      blameUnseen(Builder, Where,
                  Missed ? ArrayRef(Missed->Conditions) : ArrayRef<MacroId>());
  Builder.noteLayout();
  if (!Hidden.empty())
    return Builder.finish(Message + "," + Hidden + Builder.consequence() +
                          Builder.dependent());

  constexpr FileId MainFile = 1;
  bool Unincludable =
      Where.File == MainFile || (Other.Files[Where.File].DefinesOnce &&
                                 Builder.Root->Kind != EntityKind::Class);
  if (Missed && Missed->Kind == Specialization::Form::Explicit &&
      Unincludable && !Missed->Declaration.empty())
    Builder.Result.Fix = {Remedy::Action::Declare,
                          Other.place(Missed->Primary),
                          Other.place(Where),
                          Missed->Declaration,
                          {}};
  else
    Builder.proposeInclude();
  return Builder.finish(Message + Builder.consequence() + Builder.dependent());
}

const CheckSteps MissingSpecializationSteps = {describeFault, findLatentFaults};

} // namespace odr
