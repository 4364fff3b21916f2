//===- TemplateUses.cpp - The template-ids that Sema must substitute into -===//

#include "extract/TemplateUses.h"
#include "extract/ClangVersion.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace odr {
namespace {

class UseFinder : public RecursiveASTVisitor<UseFinder> {
public:
  explicit UseFinder(std::vector<TemplateUse> &Found) : Found(Found) {}

  void findIn(NamedDecl &D) {
    if (auto *Class = dyn_cast<ClassTemplatePartialSpecializationDecl>(&D))
      return traverseHead(*Class);
    if (auto *Variable = dyn_cast<VarTemplatePartialSpecializationDecl>(&D))
      return traverseHead(*Variable);

    traverse(*cast<TemplateDecl>(D).getTemplateParameters());
    if (auto *Concept = dyn_cast<ConceptDecl>(&D)) {
      TraverseStmt(Concept->getConstraintExpr());
    } else if (auto *Alias = dyn_cast<TypeAliasTemplateDecl>(&D)) {
      traverse(Alias->getTemplatedDecl()->getTypeSourceInfo());
    } else if (auto *Variable = dyn_cast<VarTemplateDecl>(&D)) {
      TraverseStmt(Variable->getTemplatedDecl()->getInit());
    } else if (FunctionDecl *Function = D.getAsFunction()) {
      traverse(Function->getTypeSourceInfo());
      TraverseStmt(const_cast<Expr *>(trailingRequires(*Function)));
    }
  }

  bool shouldWalkTypesOfTypeLocs() const { return false; }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) {
    if (const TemplateDecl *Template =
            T.getTypePtr()->getTemplateName().getAsTemplateDecl())
      Found.push_back(
          {Template, llvm::to_vector<2>(T.getTypePtr()->template_arguments())});
    return true;
  }

  bool VisitOverloadExpr(OverloadExpr *E) {
    for (const NamedDecl *Candidate : E->decls())
      if (const auto *Template =
              dyn_cast<TemplateDecl>(Candidate->getUnderlyingDecl())) {
        Found.push_back({Template, {}});
        for (const TemplateArgumentLoc &Argument : E->template_arguments())
          Found.back().Arguments.push_back(Argument.getArgument());
      }
    return true;
  }

  bool VisitConceptSpecializationExpr(ConceptSpecializationExpr *E) {
    Found.push_back(
        {E->getNamedConcept(), llvm::to_vector<2>(E->getTemplateArguments())});
    return true;
  }

private:
  template <class PartialDecl> void traverseHead(PartialDecl &Partial) {
    traverse(*Partial.getTemplateParameters());
    if (const auto *Written = Partial.getTemplateArgsAsWritten())
      for (const TemplateArgumentLoc &Argument : Written->arguments())
        TraverseTemplateArgumentLoc(Argument);
  }

  void traverse(TemplateParameterList &Parameters) {
    for (NamedDecl *Parameter : Parameters) {
      TraverseDecl(Parameter);
      // The visitor shows "template <Small T>" without the T in Small<T>.
      if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(Parameter);
          Type && Type->getTypeConstraint())
        TraverseStmt(
            Type->getTypeConstraint()->getImmediatelyDeclaredConstraint());
    }
    TraverseStmt(Parameters.getRequiresClause());
  }

  void traverse(const TypeSourceInfo *Type) {
    if (Type)
      TraverseTypeLoc(Type->getTypeLoc());
  }

  std::vector<TemplateUse> &Found;
};

} // namespace

ArrayRef<TemplateUse> TemplateUses::in(const NamedDecl &D) {
  auto [Entry, New] = Known.try_emplace(&D);
  if (New)
    UseFinder(Entry->second).findIn(const_cast<NamedDecl &>(D));
  return Entry->second;
}

} // namespace odr
