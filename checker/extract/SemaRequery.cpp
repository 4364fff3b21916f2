//===- SemaRequery.cpp - Asking Sema again at the end of the unit ---------===//

#include "extract/SemaRequery.h"
#include "extract/ClangInternals.h"
#include "extract/DeclOrigin.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace odr {

using ClassPartial = ClassTemplatePartialSpecializationDecl;
using VariablePartial = VarTemplatePartialSpecializationDecl;

SemaRequery::SemaRequery(Sema &S)
    : S(S), WasSuppressed(S.Diags.getSuppressAllDiagnostics()) {
  S.Diags.setSuppressAllDiagnostics(true);
  forgetSatisfiedConstraints(S);
}

SemaRequery::~SemaRequery() {
  S.Diags.setSuppressAllDiagnostics(WasSuppressed);
}

NamedDecl *SemaRequery::chosenFor(const NamedDecl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return dyn_cast<ClassPartial *>(Class->getSpecializedTemplateOrPartial());
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    return dyn_cast<VariablePartial *>(
        Variable->getSpecializedTemplateOrPartial());
  return nullptr;
}

SmallVector<NamedDecl *, 4> SemaRequery::partialsFor(const NamedDecl &D) {
  RedeclarableTemplateDecl *Template = templateOf(D);
  if (!Template)
    return {};
  RedeclarableTemplateDecl *Written = asWritten(Template);
  if (Written == Template || Template->isMemberSpecialization())
    return partialsOf(*Template);

  auto *Outer = cast<NamedDecl>(Template->getDeclContext());
  for (NamedDecl *Partial : partialsOf(*Written)) {
    if (llvm::any_of(partialsOf(*Template), [&](const NamedDecl *Known) {
          return declaresSameEntity(partialAsWritten(Known), Partial);
        }))
      continue;
    Sema::InstantiatingTemplate Frame(S, D.getLocation(), Outer);
    Sema::ContextRAII Inside(S, Template->getDeclContext());
    MultiLevelTemplateArgumentList Arguments =
        S.getTemplateInstantiationArgs(Outer);
    TemplateDeclInstantiator Maker(S, Template->getDeclContext(), Arguments);
    if (auto *Class = dyn_cast<ClassPartial>(Partial))
      Ignored.insert(Maker.InstantiateClassTemplatePartialSpecialization(
          cast<ClassTemplateDecl>(Template), Class));
    else
      Ignored.insert(Maker.InstantiateVarTemplatePartialSpecialization(
          cast<VarTemplateDecl>(Template), cast<VariablePartial>(Partial)));
  }
  return partialsOf(*Template);
}

std::optional<bool> SemaRequery::matches(NamedDecl &Partial,
                                         const NamedDecl &D) {
  if (Partial.isInvalidDecl())
    return std::nullopt;
  DiagnosticErrorTrap Trap(S.Diags);
  sema::TemplateDeductionInfo Info(D.getLocation());
  TemplateDeductionResult Result =
      isa<ClassPartial>(Partial)
          ? S.DeduceTemplateArguments(&cast<ClassPartial>(Partial),
                                      argumentsOf(D), Info)
          : S.DeduceTemplateArguments(&cast<VariablePartial>(Partial),
                                      argumentsOf(D), Info);
  if (Trap.hasErrorOccurred() ||
      Result == TemplateDeductionResult::InstantiationDepth)
    return std::nullopt;
  return Result == TemplateDeductionResult::Success;
}

bool SemaRequery::isMoreSpecialized(NamedDecl &A, NamedDecl &B) {
  if (auto *Class = dyn_cast<ClassPartial>(&A))
    return S.getMoreSpecializedPartialSpecialization(
               Class, &cast<ClassPartial>(B), A.getLocation()) == Class;
  auto *Variable = &cast<VariablePartial>(A);
  return S.getMoreSpecializedPartialSpecialization(
             Variable, &cast<VariablePartial>(B), A.getLocation()) == Variable;
}

NamedDecl *SemaRequery::choose(const NamedDecl &D) {
  NamedDecl *Best = chosenFor(D);
  if (Best && !matches(*Best, D).value_or(true))
    Best = nullptr;
  for (NamedDecl *Partial : partialsFor(D))
    if (!declaresSameEntity(Partial, Best) &&
        matches(*Partial, D).value_or(false) &&
        (!Best || isMoreSpecialized(*Partial, *Best)))
      Best = Partial;
  return Best;
}

namespace {

/// Puts Sema where it was when it instantiated a class or a variable.
class InstantiationScope {
public:
  InstantiationScope(Sema &S, const NamedDecl &D)
      : Arguments(S.getTemplateInstantiationArgs(&D)), Errors(S.Diags),
        Frame(S, D.getLocation(), const_cast<NamedDecl *>(&D)),
        Inside(S, const_cast<DeclContext *>(isa<DeclContext>(D)
                                                ? &cast<DeclContext>(D)
                                                : D.getDeclContext())),
        Locals(S),
        Constant(S, Sema::ExpressionEvaluationContext::ConstantEvaluated) {}

  MultiLevelTemplateArgumentList Arguments;
  DiagnosticErrorTrap Errors;

private:
  Sema::InstantiatingTemplate Frame;
  Sema::ContextRAII Inside;
  LocalInstantiationScope Locals;
  EnterExpressionEvaluationContext Constant;
};

} // namespace

QualType SemaRequery::substitute(TypeSourceInfo &Type, const NamedDecl &D) {
  InstantiationScope Again(S, D);
  TypeSourceInfo *Result =
      S.SubstType(&Type, Again.Arguments, D.getLocation(), DeclarationName());
  return Result && !Again.Errors.hasErrorOccurred() ? Result->getType()
                                                    : QualType();
}

std::optional<llvm::APSInt> SemaRequery::evaluate(const Expr &Value,
                                                  const NamedDecl &D) {
  const Expr *Scalar = Value.IgnoreImplicit();
  if (const auto *List = dyn_cast<InitListExpr>(Scalar);
      List && List->getNumInits() == 1)
    Scalar = List->getInit(0);

  InstantiationScope Again(S, D);
  ExprResult Result = S.SubstExpr(const_cast<Expr *>(Scalar), Again.Arguments);
  Expr::EvalResult Evaluated;
  if (!Result.isUsable() || Again.Errors.hasErrorOccurred() ||
      Result.get()->isValueDependent() ||
      !Result.get()->EvaluateAsInt(Evaluated, S.Context, Expr::SE_NoSideEffects,
                                   /*InConstantContext=*/true))
    return std::nullopt;
  return Evaluated.Val.getInt();
}

std::optional<bool>
SemaRequery::isSatisfied(const ConceptSpecializationExpr &E) {
  const ASTTemplateArgumentListInfo *Written = E.getTemplateArgsAsWritten();
  if (!Written)
    return std::nullopt;
  TemplateArgumentListInfo Arguments(Written->LAngleLoc, Written->RAngleLoc);
  for (const TemplateArgumentLoc &Argument : Written->arguments())
    Arguments.addArgument(Argument);

  DiagnosticErrorTrap Trap(S.Diags);
  ExprResult Result =
      S.CheckConceptTemplateId({}, {}, E.getConceptNameInfo(), E.getFoundDecl(),
                               E.getNamedConcept(), &Arguments);
  const auto *Fresh = dyn_cast_or_null<ConceptSpecializationExpr>(Result.get());
  if (!Fresh || Trap.hasErrorOccurred() || Fresh->isValueDependent())
    return std::nullopt;
  return Fresh->isSatisfied();
}

} // namespace odr
