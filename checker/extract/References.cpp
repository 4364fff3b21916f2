//===- References.cpp - What the names in a definition refer to -----------===//

#include "extract/References.h"
#include "extract/DeclOrigin.h"
#include "extract/IgnoredMacros.h"
#include "extract/InternalLinkage.h"
#include "extract/PreprocessorLog.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace odr {

class References::Visitor : public RecursiveASTVisitor<Visitor> {
public:
  /// Code does not run if all that counts is the type or the constant that it
  /// yields.
  Visitor(References &Found, bool Runs) : Found(Found), Runs(Runs) {}

  bool shouldWalkTypesOfTypeLocs() const { return false; }
  bool dataTraverseStmtPre(Stmt *S) {
    if (Found.Ignored.covers(*S))
      return false;
    if (!Unevaluated &&
        (S == DecltypeOperand ||
         isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr>(S)))
      Unevaluated = S;
    return true;
  }

  bool dataTraverseStmtPost(Stmt *S) {
    if (S == Unevaluated)
      Unevaluated = nullptr;
    return true;
  }

  bool VisitDecltypeTypeLoc(DecltypeTypeLoc T) {
    return VisitDecltypeType(T.getTypePtr());
  }

  bool VisitDecltypeType(const DecltypeType *T) {
    DecltypeOperand = T->getUnderlyingExpr();
    return true;
  }

  bool TraverseStaticAssertDecl(StaticAssertDecl *) { return true; }

  /// The length of __FILE__ may become a template argument of the callee.
  bool VisitCallExpr(CallExpr *E) {
    if (const FunctionDecl *Callee = E->getDirectCallee();
        Callee && Callee->getPrimaryTemplate() &&
        llvm::any_of(E->arguments(), [&](const Expr *Argument) {
          const auto *Name = dyn_cast<DeclRefExpr>(Argument->IgnoreParens());
          return Found.Ignored.covers(*Argument) ||
                 (Name && Name->getType()->isArrayType() &&
                  Found.Ignored.influences(*Name));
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
    if (runs() && Callee && !isSystem(*Parameter) &&
        !Parameter->hasUninstantiatedDefaultArg() &&
        !Callee->getParentFunctionOrMethod() &&
        (Callee->isExternallyVisible() ||
         internalDefinition(*Callee) == Callee))
      Found.InternalCode.insert(Parameter);
    return true;
  }

  /// To delete an incomplete type is to skip its destructor.
  bool VisitCXXDeleteExpr(CXXDeleteExpr *E) {
    if (!runs() || E->getArgument()->isTypeDependent())
      return true;
    const CXXRecordDecl *Class = E->getDestroyedType()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !isSystem(*Class) &&
        Class->hasNonTrivialDestructor() && Class->getDestructor())
      Found.Bound.insert(Class->getDestructor()->getCanonicalDecl());
    return add(E->getDestroyedType());
  }

  bool VisitIntegerLiteral(IntegerLiteral *E) {
    if (!Found.Counter && Found.Directives.isCounter(E->getLocation()))
      Found.Counter = E->getValue().getZExtValue();
    return true;
  }

  /// "Limits{}" runs the initializers of the members that it leaves out.
  bool VisitInitListExpr(InitListExpr *E) {
    if (InitListExpr *Full = Named ? E->getSemanticForm() : nullptr)
      for (Expr *Init : Full->inits())
        if (auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(Init))
          TraverseStmt(Default->getExpr());
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) { return add(*E->getMemberDecl()); }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) {
    noteNamed(*E->getConstructor());
    return add(E->getType());
  }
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
      if (const TypeSourceInfo *Written = Alias->getTypeSourceInfo())
        Visitor(Found, /*Runs=*/false).TraverseTypeLoc(Written->getTypeLoc());
    return add(T.getType());
  }

  bool VisitConceptSpecializationExpr(ConceptSpecializationExpr *E) {
    if (!E->isInstantiationDependent())
      Found.Concepts.push_back(E);
    return true;
  }

  /// If this is set, it gets the user's functions and variables that are named.
  Decls *Named = nullptr;

private:
  void noteNamed(const ValueDecl &D) {
    if (Named && !isSystem(D) && isa<FunctionDecl, VarDecl>(D))
      Named->insert(&D);
  }

  bool runs() const { return Runs && !Unevaluated; }

  /// A number is compared by its value, but a pointer leads on to code.
  void addFromConstant(const Expr *Init) {
    bool Leads = runs() && Init && Init->getType()->isPointerType();
    Visitor(Found, Leads).TraverseStmt(const_cast<Expr *>(Init));
  }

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
    noteNamed(D);
    addScope(D);
    if (const NamedDecl *Definition = runs() ? internalDefinition(D) : nullptr)
      Found.InternalCode.insert(Definition);
    if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
      addCall(*Function);
    } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      if (Variable->isStaticDataMember() || Variable->isInline() ||
          templateOf(D))
        Found.Entities.insert(Variable);
      else if (Variable->getType().isConstQualified() &&
               Variable->getType()->isScalarType() && !isSystem(D) &&
               Found.Bound.insert(Variable))
        addFromConstant(Variable->getAnyInitializer());
    } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D)) {
      const auto *Enum = cast<EnumDecl>(D.getDeclContext());
      addScope(*Enum);
      if (!Enum->getDeclContext()->isRecord() && !Enum->isExternallyVisible() &&
          !isSystem(D) && Found.Bound.insert(Enumerator))
        addFromConstant(Enumerator->getInitExpr());
    }
    return true;
  }

  /// Another unit may see overloads that a conditional hides from this one.
  bool mayBeOverloaded(const CXXMethodDecl &Method) const {
    const CXXRecordDecl &Class = *Method.getParent();
    return !Class.lookup(Method.getDeclName()).isSingleResult() ||
           Found.Directives.hasConditionalMembers(Class);
  }

  /// Which function of the C or C++ library a call reaches varies with -O and
  /// -std, and does not matter.
  void addCall(const FunctionDecl &F) {
    if (F.isImplicit() || Incidental.contains(&F) || isStandard(F) ||
        F.isExternC())
      return;
    if (!isa<CXXMethodDecl>(F) || F.getPrimaryTemplate() ||
        mayBeOverloaded(cast<CXXMethodDecl>(F)))
      Found.Bound.insert(F.getCanonicalDecl());
    else if (F.isTemplateInstantiation() || inInstantiation(F))
      Found.Entities.insert(F.getCanonicalDecl());
  }

  References &Found;
  bool Runs;
  /// The outermost operand of sizeof or the like that the walk is in.
  const Stmt *Unevaluated = nullptr;
  const Stmt *DecltypeOperand = nullptr;
  llvm::SmallDenseSet<const Type *, 4> Aliases;
  llvm::SmallDenseSet<const FunctionDecl *, 2> Incidental;
};

void References::addFrom(const Stmt *Code) {
  Visitor(*this, /*Runs=*/true).TraverseStmt(const_cast<Stmt *>(Code));
}

void References::addFrom(const TypeSourceInfo *Type) {
  if (Type)
    Visitor(*this, /*Runs=*/true).TraverseTypeLoc(Type->getTypeLoc());
}

void References::addBehind(const TypeSourceInfo *Type) {
  if (!Type)
    return;
  References Behind(Ignored, Directives);
  Decls Named;
  Visitor Walk(Behind, /*Runs=*/false);
  Walk.Named = &Named;
  Walk.TraverseTypeLoc(Type->getTypeLoc());
  for (size_t Next = 0; Next < Named.size(); ++Next) {
    const auto *D = cast<DeclaratorDecl>(Named[Next]);
    if (const TypeSourceInfo *Declared = D->getTypeSourceInfo())
      Walk.TraverseTypeLoc(Declared->getTypeLoc());
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function || !Function->isConstexpr() || !Function->hasBody(Function))
      continue;
    Walk.TraverseStmt(Function->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits()) {
        auto *Default = dyn_cast<CXXDefaultInitExpr>(Init->getInit());
        Walk.TraverseStmt(Default ? Default->getExpr() : Init->getInit());
      }
  }
  if (!Named.empty())
    Entities.insert(Behind.Entities.begin(), Behind.Entities.end());
}

} // namespace odr
