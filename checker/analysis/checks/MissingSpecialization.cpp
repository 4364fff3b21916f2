//===- MissingSpecialization.cpp - odr-missing-specialization -------------===//

#include "analysis/CheckSteps.h"
#include "analysis/FindingBuilder.h"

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
  bool Conditional = Missed && !Missed->Conditions.empty() &&
                     Builder.At->reads(Other.Files[Where.File]);
  if (Conditional)
    for (MacroId Id : Missed->Conditions)
      Builder.noteMacro(Other, Other.Macros[Id].Name, &Other.Macros[Id], Where);
  Builder.noteLayout();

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
