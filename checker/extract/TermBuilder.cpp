//===- TermBuilder.cpp - From declarations and types to terms -------------===//

#include "extract/TermBuilder.h"
#include "extract/ClangVersion.h"
#include "extract/Provenance.h"
#include "extract/SyntaxHash.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Module.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace clang;

namespace odr {

TermId TermBuilder::make(TermKind Kind, StringRef Text,
                         ArrayRef<TermId> Operands) {
  Key Identity = Drafts.keyOf(Kind, Text, Operands);
  // A defaulted argument has the key of the argument, but is another term.
  if (Kind == TermKind::Defaulted)
    Identity ^= 1;
  auto [Entry, New] = ByKey.try_emplace(Identity, Drafts.size());
  if (New) {
    Local.push_back(
        llvm::any_of(Operands, [&](TermId Id) { return bool(Local[Id]); }));
    PublishedAs.push_back(0);
    Drafts.add(Kind, Text, Operands);
  }
  return Entry->second;
}

TermId TermBuilder::publish(TermId Draft) {
  if (!Draft || PublishedAs[Draft])
    return PublishedAs[Draft];
  Term T = Drafts[Draft];
  SmallVector<TermId, 8> Operands;
  for (TermId Operand : T.Operands)
    Operands.push_back(publish(Operand));
  return PublishedAs[Draft] = Published.add(T.Kind, T.Text, Operands);
}

/// Such hashes tell apart a handful of namesakes, so 32 bits are plenty.
TermId TermBuilder::draftHash(uint64_t Hash) {
  char Bytes[4];
  llvm::support::endian::write32le(Bytes, Hash);
  return make(TermKind::Dependent, {Bytes, sizeof Bytes}, {});
}

TermId TermBuilder::value(const APValue &Value, QualType T) {
  if (Value.isInt())
    return text(T->isBooleanType() ? (Value.getInt() != 0 ? "true" : "false")
                                   : llvm::toString(Value.getInt(), 10));
  if (!Value.isFloat())
    return 0;
  SmallString<32> Digits;
  Value.getFloat().toString(Digits);
  return text(Digits);
}

TermId TermBuilder::conceptId(const NamedDecl &Concept,
                              ArrayRef<TemplateArgument> Arguments) {
  TermId Draft = draftSpecialization(draft(Concept), Arguments);
  return Local[Draft] ? 0 : publish(Draft);
}

//===--- Declarations -----------------------------------------------------===//

TermId TermBuilder::draft(const NamedDecl &Any) {
  // A template and the declaration inside it are one entity.
  const NamedDecl *D = &Any;
  if (const auto *Template = dyn_cast<RedeclarableTemplateDecl>(D))
    D = Template->getTemplatedDecl();
  D = cast<NamedDecl>(D->getCanonicalDecl());
  if (TermId Known = ByNode.lookup(D))
    return Known;
  TermId Result = draftDecl(*D);
  return ByNode[D] = Result;
}

TermId TermBuilder::draftDecl(const NamedDecl &D) {
  if (const auto *Parameter = dyn_cast<TemplateTemplateParmDecl>(&D))
    return draftParameter(Parameter->getDepth(), Parameter->getIndex());
  if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(&D))
    return make(TermKind::Atom,
                Object->getValue().getAsString(Context, Object->getType()),
                draft(Object->getType()));

  const RedeclarableTemplateDecl *Template = templateOf(D);
  if (!Template)
    return draftName(D);
  TermId Id = draftSpecialization(draft(*Template), argumentsOf(D));
  auto Head = [&](const auto &Partial) {
    return make(TermKind::Partial, {},
                {Id, draftConditions(*Partial.getTemplateParameters(),
                                     Partial.getTemplateArgsAsWritten())});
  };
  if (const auto *Class = dyn_cast<ClassTemplatePartialSpecializationDecl>(&D))
    return Head(*Class);
  if (const auto *Variable = dyn_cast<VarTemplatePartialSpecializationDecl>(&D))
    return Head(*Variable);
  return Id;
}

static bool isUnnamed(const Decl &D) {
  const auto *Tag = dyn_cast<TagDecl>(&D);
  return Tag && !Tag->hasNameForLinkage();
}

static bool hasNoLinkage(const NamedDecl &D) {
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(&D))
    return Namespace->isAnonymousNamespace();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D);
      Class && Class->isLambda())
    return true;
  const DeclContext *Scope = D.getDeclContext()->getRedeclContext();
  if (Scope->isFunctionOrMethod())
    return true;
  if (!Scope->isFileContext())
    return false;
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    // Whether 'constexpr' alone makes a variable template internal has changed
    // over the years. Its specializations are meant to agree all the same.
    if (Variable->getDescribedVarTemplate())
      return Variable->getStorageClass() == SC_Static;
  return isUnnamed(D) ||
         (isa<FunctionDecl, VarDecl>(D) && !D.isExternallyVisible());
}

TermId TermBuilder::draftName(const NamedDecl &D) {
  const DeclContext *Scope = D.getDeclContext();
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  // Such a friend means nothing apart from the class that it is written in.
  if (Function && Function->getFriendObjectKind() &&
      (D.getLexicalDeclContext()->isDependentContext() ||
       Function->isMemberLikeConstrainedFriend()))
    Scope = D.getLexicalDeclContext();

  SmallVector<TermId, 4> Operands = {draftScope(Scope)};
  // A lambda's signature may mention the lambda.
  if (Function && !Local[Operands.front()])
    Operands.push_back(draftHash(signature(*Function)));
  if (isUnnamed(D) && Scope->isRecord()) {
    unsigned Earlier = 0;
    for (const Decl *Member : Scope->decls()) {
      if (Member == &D)
        break;
      Earlier += isUnnamed(*Member);
    }
    Operands.push_back(draftHash(Earlier));
  }
  // A namespace may be given its tag on any opening, and is distinct anyway.
  if (const auto *Tags = D.getAttr<AbiTagAttr>();
      Tags && !isa<NamespaceDecl>(D))
    for (StringRef Tag : Tags->tags())
      Operands.push_back(make(TermKind::Atom, Tag, {}));
  if (const Module *Owner = D.getOwningModuleForLinkage())
    Operands.push_back(
        make(TermKind::Atom, Owner->getPrimaryModuleInterfaceName(), {}));
  if (hasNoLinkage(D)) {
    TermId Marker = make(TermKind::Atom, "(local)", {});
    Local[Marker] = true;
    Operands.push_back(Marker);
  }

  const auto *Namespace = dyn_cast<NamespaceDecl>(&D);
  return make(Namespace && Namespace->isInline() ? TermKind::InlineNamespace
                                                 : TermKind::Name,
              spell(D), Operands);
}

std::string TermBuilder::spell(const NamedDecl &D) {
  if (const IdentifierInfo *Id = D.getIdentifier())
    return Id->getName().str();
  if (const auto *Tag = dyn_cast<TagDecl>(&D)) {
    if (const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl())
      return Alias->getName().str();
    const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
    return Class && Class->isLambda() ? "(lambda)" : "(unnamed)";
  }
  if (isa<NamespaceDecl>(D))
    return "(anonymous namespace)";
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(D))
    return (isa<CXXDestructorDecl>(D) ? "~" : "") +
           spell(*cast<CXXMethodDecl>(D).getParent());
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&D))
    return "operator " +
           Drafts.print(draft(Conversion->getDeclName().getCXXNameType()));
  return D.getNameAsString();
}

TermId TermBuilder::draftScope(const DeclContext *DC) {
  while (DC && !isa<NamespaceDecl, TagDecl, FunctionDecl>(DC))
    DC = DC->getParent();
  if (!DC)
    return 0;
  // The signature of a function can mention a class declared inside it.
  if (const auto *Function = dyn_cast<FunctionDecl>(DC))
    return make(TermKind::Name, Function->getNameAsString(),
                draftScope(DC->getParent()));
  TermId Name = draft(*cast<NamedDecl>(DC));
  const auto *Class = dyn_cast<CXXRecordDecl>(DC);
  const ClassTemplateDecl *Template =
      Class ? Class->getDescribedClassTemplate() : nullptr;
  if (!Template)
    return Name;

  SmallVector<TermId, 4> Operands = {Name};
  const TemplateParameterList &Parameters = *Template->getTemplateParameters();
  for (unsigned I = 0; I < Parameters.size(); ++I) {
    TermId Id = draftParameter(Parameters.getDepth(), I);
    Operands.push_back(Parameters.getParam(I)->isParameterPack()
                           ? make(TermKind::Expansion, {}, Id)
                           : Id);
  }
  return make(TermKind::Specialization, {}, Operands);
}

/// What [defns.signature] lists. A member of an instantiation takes that of its
/// pattern, which is cheaper, and stays put when the types in it differ.
uint64_t TermBuilder::signature(const FunctionDecl &Any) {
  const FunctionDecl *F = &Any;
  if (isa<CXXMethodDecl>(F)) {
    if (FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate())
      F = cast<FunctionDecl>(asWritten(Template)->getTemplatedDecl());
    while (const FunctionDecl *From = F->getInstantiatedFromMemberFunction())
      F = From;
  }
  F = F->getCanonicalDecl();
  if (uint64_t Known = Signatures.lookup(F))
    return Known;

  uint64_t Hash = mix(1, F->isVariadic());
  if (const auto *Prototype = F->getType()->getAs<FunctionProtoType>()) {
    for (QualType Parameter : Prototype->param_types())
      Hash = mix(Hash, key(Context.getSignatureParameterType(Parameter)));
    Hash = mix(mix(Hash, Prototype->getMethodQuals().getCVRQualifiers()),
               Prototype->getRefQualifier());
  }
  if (const FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate())
    Hash = mix(mix(Hash, key(*Template->getTemplateParameters())),
               key(F->getDeclaredReturnType()));
  if (const Expr *Constraint = trailingRequires(*F))
    Hash = mix(Hash, SyntaxHash(*this).of(Constraint));
  return Signatures[F] = Hash;
}

static const Expr *constraintOn(const NamedDecl &Parameter) {
  if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(&Parameter))
    if (const TypeConstraint *Constraint = Type->getTypeConstraint())
      return Constraint->getImmediatelyDeclaredConstraint();
  if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(&Parameter))
    return Value->getPlaceholderTypeConstraint();
  return nullptr;
}

Key TermBuilder::key(const TemplateParameterList &Parameters) {
  SyntaxHash Syntax(*this);
  uint64_t Hash = Syntax.of(Parameters.getRequiresClause());
  for (const NamedDecl *Parameter : Parameters) {
    Hash = mix(mix(Hash, Parameter->isParameterPack()),
               Syntax.of(constraintOn(*Parameter)));
    if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Parameter))
      Hash = mix(Hash, key(Value->getType()));
    else if (const auto *Inner = dyn_cast<TemplateTemplateParmDecl>(Parameter))
      Hash = mix(Hash, key(*Inner->getTemplateParameters()));
  }
  return Hash;
}

/// Hashes what can fail on substitution and yet leaves no trace in the
/// canonical type, such as the operand of void_t.
void TermBuilder::hashSugar(const TemplateArgument &Argument, uint64_t &Hash) {
  if (Argument.getKind() == TemplateArgument::Pack)
    for (const TemplateArgument &Element : Argument.pack_elements())
      hashSugar(Element, Hash);
  if (Argument.getKind() != TemplateArgument::Type)
    return;
  QualType T = Argument.getAsType();
  while (!T.isNull() && T->isInstantiationDependentType()) {
    if (const auto *Id = dyn_cast<TemplateSpecializationType>(T)) {
      for (const TemplateArgument &Inner : Id->template_arguments()) {
        if (Id->isTypeAlias())
          Hash = mix(Hash + 1, key(Inner));
        hashSugar(Inner, Hash);
      }
    } else if (const auto *Decltype = dyn_cast<DecltypeType>(T)) {
      Hash = mix(Hash + 1, SyntaxHash(*this).of(Decltype->getUnderlyingExpr()));
    } else if (const auto *Expansion = dyn_cast<PackExpansionType>(T)) {
      T = Expansion->getPattern();
      continue;
    }
    QualType Next = T->getLocallyUnqualifiedSingleStepDesugaredType();
    T = Next.getTypePtr() != T.getTypePtr() ? Next : T->getPointeeType();
  }
}

TermId
TermBuilder::draftConditions(const TemplateParameterList &Parameters,
                             const ASTTemplateArgumentListInfo *Written) {
  uint64_t Hash = Parameters.hasAssociatedConstraints() ? key(Parameters) : 0;
  if (Written)
    for (const TemplateArgumentLoc &Argument : Written->arguments())
      hashSugar(Argument.getArgument(), Hash);
  return Hash ? draftHash(Hash) : 0;
}

//===--- Types ------------------------------------------------------------===//

TermId TermBuilder::draft(QualType Written) {
  if (Written.isNull())
    return 0;
  QualType T = Written.getCanonicalType();
  if (TermId Known = ByNode.lookup(T.getAsOpaquePtr()))
    return Known;
  TermId Result = draftType(*T);
  if (T.hasLocalQualifiers())
    Result =
        make(TermKind::Qualified, T.getLocalQualifiers().getAsString(), Result);
  return ByNode[T.getAsOpaquePtr()] = Result;
}

static std::string functionSuffix(const FunctionProtoType &T) {
  std::string Suffix;
  if (T.getMethodQuals().hasQualifiers())
    Suffix += " " + T.getMethodQuals().getAsString();
  if (T.getRefQualifier() != RQ_None)
    Suffix += T.getRefQualifier() == RQ_LValue ? " &" : " &&";
  if (T.getExceptionSpecType() == EST_BasicNoexcept)
    Suffix += " noexcept";
  if (T.getCallConv() != CC_C)
    Suffix += " " + FunctionType::getNameForCallConv(T.getCallConv()).str();
  return Suffix;
}

TermId TermBuilder::draftType(const Type &T) {
  if (const auto *Builtin = dyn_cast<BuiltinType>(&T))
    return make(TermKind::Atom, Builtin->getName(Context.getPrintingPolicy()),
                {});
  if (isa<InjectedClassNameType>(T))
    return draftScope(T.getAsCXXRecordDecl());
  if (const auto *Tag = dyn_cast<TagType>(&T))
    return draft(*Tag->getDecl());
  if (isa<PointerType, ReferenceType>(T))
    return make(TermKind::Pointer,
                isa<PointerType>(T)           ? "*"
                : isa<LValueReferenceType>(T) ? "&"
                                              : "&&",
                draft(T.getPointeeType()));
  if (const auto *Member = dyn_cast<MemberPointerType>(&T))
    return make(
        TermKind::MemberPointer, {},
        {draft(T.getPointeeType()), draft(memberPointerClass(*Member))});

  if (const auto *Array = dyn_cast<ArrayType>(&T)) {
    TermId Bound = 0;
    if (const auto *Constant = dyn_cast<ConstantArrayType>(Array))
      Bound = draftInteger(llvm::APSInt(Constant->getSize()),
                           Context.getSizeType());
    else if (const auto *Dependent = dyn_cast<DependentSizedArrayType>(Array))
      Bound = Dependent->getSizeExpr() ? draft(*Dependent->getSizeExpr()) : 0;
    return make(TermKind::Array, {}, {draft(Array->getElementType()), Bound});
  }

  if (const auto *Function = dyn_cast<FunctionProtoType>(&T)) {
    SmallVector<TermId, 8> Operands = {draft(Function->getReturnType())};
    for (QualType Parameter : Function->param_types())
      Operands.push_back(draft(Parameter));
    if (Function->isVariadic())
      Operands.push_back(make(TermKind::Atom, "...", {}));
    TermId Id = make(TermKind::Function, functionSuffix(*Function), Operands);
    if (Function->getExceptionSpecType() != EST_DependentNoexcept)
      return Id;
    return draftHash(
        mix(Drafts.key(Id), SyntaxHash(*this).of(Function->getNoexceptExpr())));
  }

  if (T.isDependentType())
    return draftDependentType(T);
  return make(TermKind::Atom,
              QualType(&T, 0).getAsString(Context.getPrintingPolicy()), {});
}

TermId TermBuilder::draftDependentType(const Type &T) {
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(&T))
    return draftParameter(Parameter->getDepth(), Parameter->getIndex());
  if (const auto *Expansion = dyn_cast<PackExpansionType>(&T))
    return make(TermKind::Expansion, {}, draft(Expansion->getPattern()));

  uint64_t Hash = 0;
  if (std::optional<DependentTemplateId> Member = asDependentTemplateId(T)) {
    Hash = mix(key(qualifierType(Context, Member->Qualifier)),
               Member->Name ? Member->Name->getName() : "");
    for (const TemplateArgument &Argument : Member->Arguments)
      Hash = mix(Hash, key(Argument));
  } else if (const auto *Id = dyn_cast<TemplateSpecializationType>(&T)) {
    if (const TemplateDecl *Template =
            Id->getTemplateName().getAsTemplateDecl()) {
      TermId Result =
          draftSpecialization(draft(*Template), Id->template_arguments());
      if (isa<ClassTemplateDecl, TemplateTemplateParmDecl>(Template))
        return Result;
      Hash = Drafts.key(Result);
    }
  } else if (const auto *Name = dyn_cast<DependentNameType>(&T)) {
    Hash = mix(key(qualifierType(Context, Name->getQualifier())),
               Name->getIdentifier()->getName());
  } else if (const auto *Decltype = dyn_cast<DecltypeType>(&T)) {
    Hash = SyntaxHash(*this).of(Decltype->getUnderlyingExpr());
  } else if (const auto *Transform = dyn_cast<UnaryTransformType>(&T)) {
    Hash = mix(key(Transform->getBaseType()), Transform->getUTTKind());
  } else {
    Hash = mix(0, T.getTypeClassName());
  }
  return draftHash(Hash);
}

//===--- Template arguments -----------------------------------------------===//

TermId TermBuilder::draftParameter(unsigned Depth, unsigned Index,
                                   TermId Type) {
  return make(TermKind::Parameter, (Twine(Depth) + "." + Twine(Index)).str(),
              Type ? ArrayRef(Type) : ArrayRef<TermId>());
}

TermId TermBuilder::draftSpecialization(TermId Template,
                                        ArrayRef<TemplateArgument> Arguments) {
  SmallVector<TermId, 8> Operands = {Template};
  for (const TemplateArgument &Argument : Arguments) {
    TermId Id = draft(Argument);
    // Ref<> would say less than Ref<void>.
    bool Omit = Id && Argument.getIsDefaulted() && Operands.size() > 1;
    Operands.push_back(Omit ? make(TermKind::Defaulted, {}, Id) : Id);
  }
  return make(TermKind::Specialization, {}, Operands);
}

TermId TermBuilder::draftInteger(const llvm::APSInt &Value, QualType T) {
  std::string Text = llvm::toString(Value, 10);
  if (T->isBooleanType())
    Text = Value != 0 ? "true" : "false";
  else if (T->isCharType() && Value >= ' ' && Value <= '~' && Value != '\'' &&
           Value != '\\')
    Text = {'\'', char(Value.getExtValue()), '\''};
  else if (const auto *Enum = dyn_cast_or_null<EnumDecl>(T->getAsTagDecl()))
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (llvm::APSInt::isSameValue(Enumerator->getInitVal(), Value)) {
        TermId Scope = draftScope(Enum->isScoped() ? Enum : Enum->getParent());
        Text = (Scope ? Drafts.print(Scope) + "::" : "") + spell(*Enumerator);
        break;
      }
  return make(TermKind::Atom, Text, draft(T));
}

TermId TermBuilder::draft(const Expr &Argument) {
  const Expr *E = Argument.IgnoreParenImpCasts();
  if (const auto *Expansion = dyn_cast<PackExpansionExpr>(E))
    return make(TermKind::Expansion, {}, draft(*Expansion->getPattern()));
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    if (const auto *P = dyn_cast<NonTypeTemplateParmDecl>(Name->getDecl())) {
      QualType T = P->getType().getNonPackExpansionType();
      const auto *Placeholder = T->getAs<AutoType>();
      bool TakesAnyValue = Placeholder && !Placeholder->isDecltypeAuto();
      return draftParameter(P->getDepth(), P->getIndex(),
                            TakesAnyValue ? 0 : draft(T));
    }
  if (!Argument.isInstantiationDependent() &&
      Argument.getType()->isIntegralOrEnumerationType())
    if (auto Value = Argument.getIntegerConstantExpr(Context))
      return draftInteger(*Value, Argument.getType().getUnqualifiedType());
  return draftHash(SyntaxHash(*this).of(E));
}

TermId TermBuilder::draft(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Null:
    return 0;
  case TemplateArgument::Type:
    return draft(Argument.getAsType());
  case TemplateArgument::Declaration:
    return draft(*Argument.getAsDecl());
  case TemplateArgument::NullPtr:
    return make(TermKind::Atom, "nullptr", draft(Argument.getNullPtrType()));
  case TemplateArgument::Integral:
    return draftInteger(Argument.getAsIntegral(), Argument.getIntegralType());
  case TemplateArgument::StructuralValue: {
    QualType T = Argument.getStructuralValueType();
    const APValue &Value = Argument.getAsStructuralValue();
    SmallVector<TermId, 2> Operands = {draft(T)};
    if (Value.isLValue())
      if (auto *Base = Value.getLValueBase().dyn_cast<const ValueDecl *>())
        Operands.push_back(draft(*Base));
    return make(TermKind::Atom, Value.getAsString(Context, T), Operands);
  }
  case TemplateArgument::Template:
  case TemplateArgument::TemplateExpansion: {
    TemplateName Name = Argument.getAsTemplateOrTemplatePattern();
    TermId Id = draftHash(0);
    if (const TemplateDecl *Template = Name.getAsTemplateDecl())
      Id = draft(*Template);
    else if (const auto *Member = Name.getAsDependentTemplateName())
      if (const IdentifierInfo *Identifier = identifierOf(*Member))
        Id = draftHash(mix(key(qualifierType(Context, Member->getQualifier())),
                           Identifier->getName()));
    return Argument.isPackExpansion() ? make(TermKind::Expansion, {}, Id) : Id;
  }
  case TemplateArgument::Expression:
    return draft(*Argument.getAsExpr());
  case TemplateArgument::Pack: {
    SmallVector<TermId, 8> Elements;
    for (const TemplateArgument &Element : Argument.pack_elements())
      Elements.push_back(draft(Element));
    return make(TermKind::Pack, {}, Elements);
  }
  }
  llvm_unreachable("unknown kind of template argument");
}

} // namespace odr
