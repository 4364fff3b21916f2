//===- SyntaxHash.cpp - A hash of what a statement says -------------------===//

#include "extract/SyntaxHash.h"
#include "extract/ClangVersion.h"
#include "extract/IgnoredMacros.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace odr {

/// Closes a list of children, so that f(g(x), y) differs from f(g(x, y)).
constexpr uint64_t EndOfList = 0;

uint64_t SyntaxHash::of(const Stmt *S) {
  Hash = 0;
  add(S);
  return Hash;
}

void SyntaxHash::add(const Stmt *S) {
  if (!S || isa<NullStmt>(S) || addImplicit(*S) ||
      (Ignored && Ignored->covers(*S)) || addOperator(*S) || addName(*S))
    return;
  // The name, unlike the number, is the same in every version of Clang.
  add(StringRef(S->getStmtClassName()));
  if (!addSpecialForm(*S)) {
    addDetails(*S);
    addChildren(*S);
  }
  add(EndOfList);
}

void SyntaxHash::addChildren(const Stmt &S) {
  for (const Stmt *Child : S.children())
    add(Child);
}

bool SyntaxHash::addImplicit(const Stmt &S) {
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(S))
    return true;
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    return llvm::all_of(Declarations->decls(),
                        llvm::IsaPred<StaticAssertDecl, TypedefNameDecl>);
  // Whether a class is an aggregate varies with the language level.
  if (const auto *Call = dyn_cast<CXXConstructExpr>(&S);
      Call && !isa<CXXTemporaryObjectExpr>(S) && Call->isListInitialization() &&
      !Call->isStdInitListInitialization()) {
    add(StringRef("InitListExpr"));
    addChildren(S);
    add(EndOfList);
    return true;
  }
  if (!isa<AttributedStmt, ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr,
           CXXBindTemporaryExpr, ParenExpr, CXXStdInitializerListExpr,
           SubstNonTypeTemplateParmExpr>(S) &&
      S.getStmtClass() != Stmt::CXXConstructExprClass)
    return false;
  addChildren(S);
  return true;
}

/// In a template, "a == b" is a call if any operator== happens to be declared
/// before it, and a built-in operator if none is.
bool SyntaxHash::addOperator(const Stmt &S) {
  auto Add = [&](StringRef Spelling, auto &&Operands) {
    add(Spelling);
    for (const Stmt *Operand : Operands)
      add(Operand);
    add(EndOfList);
    return true;
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Add(Binary->getOpcodeStr(), S.children());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->isPostfix())
      add(StringRef("postfix"));
    return Add(UnaryOperator::getOpcodeStr(Unary->getOpcode()), S.children());
  }
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&S))
    return Add(Rewritten->getOpcodeStr(),
               std::array{Rewritten->getLHS(), Rewritten->getRHS()});
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
  if (!Call)
    return false;
  OverloadedOperatorKind Kind = Call->getOperator();
  ArrayRef<const Expr *> Operands(Call->getArgs(), Call->getNumArgs());
  if ((Kind == OO_PlusPlus || Kind == OO_MinusMinus) && Operands.size() == 2) {
    add(StringRef("postfix"));
    Operands = Operands.drop_back();
  }
  return Add(getOperatorSpelling(Kind), Operands);
}

/// Likewise, a name in a template is resolved or not according to how many
/// overloads precede it.
bool SyntaxHash::addName(const Stmt &S) {
  auto Add = [&](const auto &E, DeclarationName Name) {
    if (const NamespaceDecl *Namespace = qualifierNamespace(E.getQualifier()))
      add(Terms.key(*Namespace));
    else
      add(qualifierType(Terms.context(), E.getQualifier()));
    add(Name);
    add(E.template_arguments());
    addChildren(S);
    return true;
  };
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    const ValueDecl *D = Name->getDecl();
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(D))
      add(mix(1, Parameter->getFunctionScopeIndex()) +
          Parameter->getFunctionScopeDepth());
    else if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(D))
      add(mix(2, Value->getIndex()) + Value->getDepth());
    else if (isa<FunctionDecl>(D) || D->getParentFunctionOrMethod())
      Add(*Name, D->getDeclName());
    // Older language levels have 'static' in place of 'inline'.
    else if (D->getKind() == Decl::Var &&
             D->getDeclContext()->getRedeclContext()->isFileContext())
      add(mix(Terms.scopeKey(*D), D->getName()));
    else
      add(Terms.key(*D));
    return true;
  }
  auto AddMember = [&](const auto &E, DeclarationName Name) {
    add(E.isArrow());
    return Add(E, Name);
  };
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(&S))
    return AddMember(*Member, Member->getName());
  if (const auto *Overloads = dyn_cast<OverloadExpr>(&S)) {
    // A variable template has no overloads, so it is known for what it is.
    for (const NamedDecl *Found : Overloads->decls())
      if (isa<VarTemplateDecl>(Found->getUnderlyingDecl())) {
        add(Terms.key(*Found->getUnderlyingDecl()));
        add(Overloads->template_arguments());
        return true;
      }
    return Add(*Overloads, Overloads->getName());
  }
  if (const auto *Dependent = dyn_cast<DependentScopeDeclRefExpr>(&S))
    return Add(*Dependent, Dependent->getDeclName());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return AddMember(*Member, Member->getMemberDecl()->getDeclName());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&S))
    return AddMember(*Member, Member->getMember());
  return false;
}

/// Nodes whose children are not what the source says.
bool SyntaxHash::addSpecialForm(const Stmt &S) {
  if (const auto *List = dyn_cast<InitListExpr>(&S)) {
    addChildren(List->getSyntacticForm() ? *List->getSyntacticForm() : *List);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->decls())
      add(*D);
  } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(&S)) {
    add(Loop->getInit());
    addDeclarator(*Loop->getLoopVariable());
    add(Loop->getRangeInit());
    add(Loop->getBody());
  } else if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(&S)) {
    add(Coroutine->getBody());
  } else if (const auto *Suspend = dyn_cast<CoroutineSuspendExpr>(&S)) {
    add(Suspend->getOperand());
  } else if (const auto *Await = dyn_cast<DependentCoawaitExpr>(&S)) {
    add(Await->getOperand());
  } else if (const auto *Fold = dyn_cast<CXXFoldExpr>(&S)) {
    add(BinaryOperator::getOpcodeStr(Fold->getOperator()));
    add(Fold->getLHS());
    add(Fold->getRHS());
  } else if (const auto *Requires = dyn_cast<RequiresExpr>(&S)) {
    addRequirements(*Requires);
  } else {
    return isa<PredefinedExpr>(S);
  }
  return true;
}

/// What a node says besides its class and its children.
void SyntaxHash::addDetails(const Stmt &S) {
  auto AddBits = [&](const llvm::APInt &Bits) {
    for (uint64_t Word : ArrayRef(Bits.getRawData(), Bits.getNumWords()))
      add(Word);
  };
  if (const auto *Integer = dyn_cast<IntegerLiteral>(&S)) {
    add(Integer->getType());
    AddBits(Integer->getValue());
  } else if (const auto *Float = dyn_cast<FloatingLiteral>(&S)) {
    AddBits(Float->getValue().bitcastToAPInt());
  } else if (const auto *Character = dyn_cast<CharacterLiteral>(&S)) {
    add(Character->getValue());
  } else if (const auto *Bool = dyn_cast<CXXBoolLiteralExpr>(&S)) {
    add(Bool->getValue());
  } else if (const auto *Text = dyn_cast<StringLiteral>(&S)) {
    add(Text->getBytes());
  } else if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&S)) {
    add(Cast->getTypeAsWritten());
  } else if (const auto *Construct = dyn_cast<CXXUnresolvedConstructExpr>(&S)) {
    add(Construct->getTypeAsWritten());
  } else if (isa<CXXTemporaryObjectExpr, CXXScalarValueInitExpr>(S)) {
    add(cast<Expr>(S).getType());
  } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
    add(New->getAllocatedType());
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
    add(Delete->isArrayFormAsWritten());
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
    add(StringRef(getTraitSpelling(Size->getKind())));
    if (Size->isArgumentType())
      add(Size->getArgumentType());
  } else if (const auto *Trait = dyn_cast<TypeTraitExpr>(&S)) {
    add(StringRef(getTraitSpelling(Trait->getTrait())));
    for (const TypeSourceInfo *Argument : Trait->getArgs())
      add(Argument->getType());
  } else if (const auto *Id = dyn_cast<CXXTypeidExpr>(&S)) {
    if (Id->isTypeOperand())
      add(Id->getTypeOperandSourceInfo()->getType());
  } else if (const auto *Concept = dyn_cast<ConceptSpecializationExpr>(&S)) {
    add(Terms.key(*Concept->getNamedConcept()));
    for (const TemplateArgument &Argument : Concept->getTemplateArguments())
      add(Terms.key(Argument));
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    add(Lambda->getCaptureDefault());
    if (Lambda->hasExplicitResultType())
      add(Lambda->getCallOperator()->getDeclaredReturnType());
    for (const LambdaCapture &Capture : Lambda->explicit_captures())
      add(Capture.getCaptureKind());
    for (const ParmVarDecl *Parameter : Lambda->getCallOperator()->parameters())
      add(Parameter->getType());
  } else if (const auto *Count = dyn_cast<SizeOfPackExpr>(&S)) {
    addPack(*Count->getPack());
  } else if (const auto *Init = dyn_cast<DesignatedInitExpr>(&S)) {
    for (const DesignatedInitExpr::Designator &D : Init->designators())
      if (D.isFieldDesignator())
        add(DeclarationName(D.getFieldName()));
  } else if (const auto *Offset = dyn_cast<OffsetOfExpr>(&S)) {
    add(Offset->getTypeSourceInfo()->getType());
    for (unsigned I = 0; I < Offset->getNumComponents(); ++I)
      if (const OffsetOfNode &Step = Offset->getComponent(I);
          Step.getKind() == OffsetOfNode::Field ||
          Step.getKind() == OffsetOfNode::Identifier)
        add(DeclarationName(Step.getFieldName()));
  } else if (const auto *Catch = dyn_cast<CXXCatchStmt>(&S)) {
    add(Catch->getCaughtType());
  } else if (const auto *Goto = dyn_cast<GotoStmt>(&S)) {
    add(Goto->getLabel()->getDeclName());
  } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&S)) {
    add(StringRef(Assembly->generateAsmString(Terms.context())));
  }
}

void SyntaxHash::addRequirements(const RequiresExpr &E) {
  for (const ParmVarDecl *Parameter : E.getLocalParameters())
    add(Parameter->getType());
  for (const concepts::Requirement *R : E.getRequirements()) {
    if (const auto *Type = dyn_cast<concepts::TypeRequirement>(R)) {
      if (!Type->isSubstitutionFailure())
        add(Type->getType()->getType());
    } else if (const auto *Nested = dyn_cast<concepts::NestedRequirement>(R)) {
      if (!Nested->hasInvalidConstraint())
        add(Nested->getConstraintExpr());
    } else if (const auto *Valid = cast<concepts::ExprRequirement>(R);
               !Valid->isExprSubstitutionFailure()) {
      add(Valid->getExpr());
      if (const auto &Result = Valid->getReturnTypeRequirement();
          Result.isTypeConstraint())
        add(Terms.key(*Result.getTypeConstraintTemplateParameterList()));
    }
  }
}

/// By position, since its name may change from one declaration to the next.
void SyntaxHash::addPack(const NamedDecl &Pack) {
  if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(&Pack))
    add(mix(Type->getDepth(), Type->getIndex()));
  else if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(&Pack))
    add(mix(Value->getDepth(), Value->getIndex()));
  else if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Pack))
    add(Parameter->getFunctionScopeIndex());
}

void SyntaxHash::addDeclarator(const VarDecl &Variable) {
  add(Variable.getDeclName());
  add(Variable.getStorageDuration());
  if (const auto *Bindings = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Name : Bindings->bindings())
      add(Name->getDeclName());
  // As written: what 'auto' stands for follows from the rest.
  if (const TypeSourceInfo *Written = Variable.getTypeSourceInfo())
    add(Written->getType());
}

/// A declaration inside a function. Aliases and static assertions do nothing
/// that does not show elsewhere.
void SyntaxHash::add(const Decl &D) {
  if (D.isImplicit())
    return;
  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    addDeclarator(*Variable);
    add(Variable->getInit());
  } else if (const auto *Field = dyn_cast<FieldDecl>(&D)) {
    add(Field->getDeclName());
    add(Field->getType());
    add(Field->getInClassInitializer());
  } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D)) {
    add(Enumerator->getDeclName());
    add(Enumerator->getInitExpr());
  } else if (const auto *Method = dyn_cast<CXXMethodDecl>(&D)) {
    add(Method->getBody());
  } else if (const auto *Tag = dyn_cast<TagDecl>(&D)) {
    for (const Decl *Member : Tag->decls())
      add(*Member);
  }
}

void SyntaxHash::add(DeclarationName Name) {
  if (const IdentifierInfo *Id = Name.getAsIdentifierInfo())
    add(Id->getName());
  else
    add(mix(Name.getNameKind(), Name.getCXXOverloadedOperator()));
}

void SyntaxHash::add(ArrayRef<TemplateArgumentLoc> Arguments) {
  for (const TemplateArgumentLoc &Argument : Arguments)
    add(Terms.key(Argument.getArgument()));
}

} // namespace odr
