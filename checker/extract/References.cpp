//===- References.cpp - What the names in a definition refer to -----------===//

#include "extract/References.h"
#include "extract/Borrowed.h"
#include "extract/IgnoredMacros.h"
#include "extract/Provenance.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace odr {

class References::Visitor : public RecursiveASTVisitor<Visitor> {
public:
  explicit Visitor(References &Found) : Found(Found) {}

  bool shouldWalkTypesOfTypeLocs() const { return false; }
  bool dataTraverseStmtPre(Stmt *S) { return !Found.Ignored.covers(*S); }

  bool TraverseStaticAssertDecl(StaticAssertDecl *) { return true; }

  /// The length of __FILE__ may become a template argument of the callee.
  bool VisitCallExpr(CallExpr *E) {
    if (const FunctionDecl *Callee = E->getDirectCallee();
        Callee && Callee->getPrimaryTemplate() &&
        llvm::any_of(E->arguments(), [&](const Expr *Argument) {
          return Found.Ignored.covers(*Argument);
        }))
      Incidental.insert(Callee);
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) {
    for (const TemplateArgumentLoc &Argument : E->template_arguments())
      if (Argument.getArgument().getKind() == TemplateArgument::Expression &&
          Found.Ignored.covers(*Argument.getSourceExpression()))
        return true;
    return add(*E->getDecl());
  }

  bool VisitCXXDefaultArgExpr(CXXDefaultArgExpr *E) {
    const ParmVarDecl *Parameter = E->getParam();
    const auto *Callee = dyn_cast<FunctionDecl>(Parameter->getDeclContext());
    // Local functions, and those made for local types, have no names of their
    // own to be compared under.
    if (Callee && !isSystem(*Parameter) &&
        !Parameter->hasUninstantiatedDefaultArg() &&
        !Callee->getParentFunctionOrMethod() &&
        (Callee->isExternallyVisible() ||
         borrowedDefinition(*Callee) == Callee))
      Found.Borrowed.insert(Parameter);
    return true;
  }

  /// To delete an incomplete type is to skip its destructor.
  bool VisitCXXDeleteExpr(CXXDeleteExpr *E) {
    if (E->getArgument()->isTypeDependent())
      return true;
    const CXXRecordDecl *Class = E->getDestroyedType()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !isSystem(*Class) &&
        Class->hasNonTrivialDestructor() && Class->getDestructor())
      Found.Bound.insert(Class->getDestructor()->getCanonicalDecl());
    return add(E->getDestroyedType());
  }

  bool VisitMemberExpr(MemberExpr *E) { return add(*E->getMemberDecl()); }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) { return add(E->getType()); }
  bool VisitTagTypeLoc(TagTypeLoc T) { return add(T.getType()); }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) {
    return VisitTemplateSpecializationType(T.getTypePtr());
  }

  /// What an alias template stands for has no place in the source, so it is
  /// walked as a bare type.
  bool VisitTemplateSpecializationType(const TemplateSpecializationType *T) {
    const TemplateDecl *Template = T->getTemplateName().getAsTemplateDecl();
    if (T->isTypeAlias() && Template && !isStandard(*Template) &&
        Aliases.insert(T).second)
      TraverseType(T->getAliasedType());
    return add(QualType(T, 0));
  }

  bool VisitTypedefType(const TypedefType *T) {
    addScope(*T->getDecl());
    return true;
  }

  bool VisitSubstTemplateTypeParmTypeLoc(SubstTemplateTypeParmTypeLoc T) {
    return add(T.getType());
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc T) {
    const TypedefNameDecl *Alias = T.getTypePtr()->getDecl();
    addScope(*Alias);
    if (!isSystem(*Alias) && !inInstantiation(*Alias) &&
        !Alias->isTemplated() && !Alias->getParentFunctionOrMethod() &&
        Found.Bound.insert(Alias))
      Found.addFrom(Alias->getTypeSourceInfo());
    return add(T.getType());
  }

  bool VisitConceptSpecializationExpr(ConceptSpecializationExpr *E) {
    if (!E->isInstantiationDependent())
      Found.Concepts.push_back(E);
    return true;
  }

private:
  static bool inInstantiation(const Decl &D) {
    return isTemplateInstantiation(
        specializationKind(*cast<Decl>(D.getDeclContext())));
  }

  bool add(QualType T) {
    if (const TagDecl *Tag = T->getBaseElementTypeUnsafe()->getAsTagDecl())
      Found.Entities.insert(Tag);
    return true;
  }

  void addScope(const Decl &Member) {
    if (const auto *Tag = dyn_cast<TagDecl>(Member.getDeclContext()))
      Found.Entities.insert(Tag);
  }

  bool add(const ValueDecl &D) {
    if (D.getParentFunctionOrMethod() || D.isTemplateParameter())
      return true;
    addScope(D);
    if (const NamedDecl *Definition = borrowedDefinition(D))
      Found.Borrowed.insert(Definition);
    if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
      addCall(*Function);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      if (Variable->isStaticDataMember() || Variable->isInline() ||
          templateOf(D))
        Found.Entities.insert(Variable);
      else if (Variable->getType().isConstQualified() &&
               Variable->getType()->isScalarType() && !isSystem(D) &&
               Found.Bound.insert(Variable))
        Found.addFrom(Variable->getAnyInitializer());
    } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D)) {
      const auto *Enum = cast<EnumDecl>(D.getDeclContext());
      addScope(*Enum);
      if (!Enum->getDeclContext()->isRecord() && !Enum->isExternallyVisible() &&
          !isSystem(D) && Found.Bound.insert(Enumerator))
        Found.addFrom(Enumerator->getInitExpr());
    }
    return true;
  }

  /// Which function of the C or C++ library a call reaches varies with -O and
  /// -std, and does not matter.
  void addCall(const FunctionDecl &F) {
    if (F.isImplicit() || Incidental.contains(&F) || isStandard(F) ||
        F.isExternC())
      return;
    if (!isa<CXXMethodDecl>(F) || F.getPrimaryTemplate() ||
        !F.getDeclContext()->lookup(F.getDeclName()).isSingleResult())
      Found.Bound.insert(F.getCanonicalDecl());
    else if (F.isTemplateInstantiation() || inInstantiation(F))
      Found.Entities.insert(F.getCanonicalDecl());
  }

  References &Found;
  llvm::SmallDenseSet<const Type *, 4> Aliases;
  llvm::SmallDenseSet<const FunctionDecl *, 2> Incidental;
};

void References::addFrom(const Stmt *Code) {
  Visitor(*this).TraverseStmt(const_cast<Stmt *>(Code));
}

void References::addFrom(const TypeSourceInfo *Type) {
  if (Type)
    Visitor(*this).TraverseTypeLoc(Type->getTypeLoc());
}

} // namespace odr
