//===- InternalLinkage.cpp - Code that counts as part of whatever uses it -===//
//
// Each unit may have its own static function of some name, or its own default
// argument. But an inline function or a template that uses one then has as many
// definitions as there are versions of it ([basic.def.odr]).
//
//===----------------------------------------------------------------------===//

#include "extract/InternalLinkage.h"
#include "extract/Extraction.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace odr {

const NamedDecl *internalDefinition(const ValueDecl &D) {
  if (!D.getDeclContext()->getRedeclContext()->isFileContext() || isSystem(D))
    return nullptr;
  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    // A scalar is compared by its value, as a Binding.
    QualType Type = Variable->getType();
    return !D.isExternallyVisible() && !templateOf(D) &&
                   Type.isConstant(D.getASTContext()) &&
                   !Type->isScalarType() &&
                   Variable->getAnyInitializer(Variable)
               ? Variable
               : nullptr;
  }
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function)
    return nullptr;
  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  return !Function->isExternallyVisible() && !Function->isMultiVersion() &&
                 !Function->isInvalidDecl() && Function->hasBody(Function)
             ? Function
             : nullptr;
}

InternalCodeTable::InternalCodeTable(
    ArrayRef<const FunctionDecl *> FreeFunctions) {
  for (const FunctionDecl *F : FreeFunctions)
    if (F->isOverloadedOperator() && F->isUsed() &&
        !F->isInAnonymousNamespace())
      HasStaticOperators |= internalDefinition(*F) != nullptr;
}

static void collectCallees(const Stmt *Code, References::Decls &Callees) {
  for (SmallVector<const Stmt *> Pending = {Code}; !Pending.empty();) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && Call->getDirectCallee())
      Callees.insert(Call->getDirectCallee());
    llvm::append_range(Pending, S->children());
  }
}

References::Decls
InternalCodeTable::operatorsBehind(const NamedDecl &Standard) {
  References::Decls Reached, Operators;
  if (HasStaticOperators && isa<FunctionDecl>(Standard))
    Reached.insert(&Standard);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const auto &F = *cast<FunctionDecl>(Reached[Next]);
    if (isStandard(F)) {
      auto [Entry, New] = Callees.try_emplace(&F);
      if (New)
        collectCallees(F.getBody(), Entry->second);
      Reached.insert(Entry->second.begin(), Entry->second.end());
    } else if (const NamedDecl *Operator = internalDefinition(F)) {
      Operators.insert(Operator);
    }
  }
  return Operators;
}

/// The declaration of a parameter that spells its default argument.
static const ParmVarDecl *withDefault(const ParmVarDecl &Parameter) {
  for (const FunctionDecl *F :
       cast<FunctionDecl>(Parameter.getDeclContext())->redecls())
    if (const ParmVarDecl *Same =
            F->getParamDecl(Parameter.getFunctionScopeIndex());
        Same->hasInit() && !Same->hasInheritedDefaultArg())
      return Same;
  return &Parameter;
}

InternalCodeTable::Entry &InternalCodeTable::describe(Extraction &X,
                                                      const NamedDecl &D) {
  Definition Out;
  const auto *Parameter = dyn_cast<ParmVarDecl>(&D);
  Out.Name = Parameter ? X.Terms.defaultArgument(*Parameter) : X.Terms.name(D);
  auto [Known, New] = Entries.try_emplace(Out.Name);
  Entry &Result = Known->second;
  if (!New)
    return Result;

  Result.Name = Out.Name;
  if (Parameter)
    Out.Flags |= Definition::DefaultArgument;
  References Found(X.Ignored, X.Directives);
  describeSource(X, Parameter ? *withDefault(*Parameter) : D, Out, Found);
  Result.Uses = Found.InternalCode.takeVector();
  Result.Digest = mix(X.Result.Terms.key(Out.Name), digest(X.Result, Out));
  Result.Index = X.Result.InternalCode.size();
  X.Result.InternalCode.push_back(std::move(Out));
  return Result;
}

void InternalCodeTable::addUses(Extraction &X, const References::Decls &Used,
                                Definition &User) {
  llvm::SmallSetVector<Entry *, 8> Reached;
  for (const NamedDecl *D : Used)
    if (Entry &Direct = describe(X, *D); Reached.insert(&Direct))
      User.Dependencies.push_back({Direct.Name, /*Gate=*/false});
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Entry &Here = *Reached[Next];
    User.InternalCodeDigest += Here.Digest;
    for (const NamedDecl *D : std::exchange(Here.Uses, {})) {
      Entry *Below = Here.Below.emplace_back(&describe(X, *D));
      X.Result.InternalCode[Here.Index].Dependencies.push_back(
          {Below->Name, /*Gate=*/false});
    }
    Reached.insert(Here.Below.begin(), Here.Below.end());
  }
}

} // namespace odr
