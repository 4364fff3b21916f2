//===- TypeTerms.cpp - Terms for types and template arguments -------------===//

#include "extract/ClangVersion.h"
#include "extract/SyntaxHash.h"
#include "extract/TermBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace odr {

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
  // Versions of Clang print the type of "std::vector items{T()};" differently.
  if (const auto *Deduced = dyn_cast<DeducedTemplateSpecializationType>(&T))
    if (const TemplateDecl *Template =
            Deduced->getTemplateName().getAsTemplateDecl())
      return make(TermKind::Atom, Drafts.print(draft(*Template)), {});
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
  TermId Number = make(TermKind::Atom, Text, draft(T));
  if (const auto *Enum = dyn_cast_or_null<EnumDecl>(T->getAsTagDecl()))
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (llvm::APSInt::isSameValue(Enumerator->getInitVal(), Value)) {
        TermId Scope = draftScope(Enum->isScoped() ? Enum : Enum->getParent());
        return make(TermKind::Spelled,
                    (Scope ? Drafts.print(Scope) + "::" : "") +
                        spell(*Enumerator),
                    Number);
      }
  return Number;
}

/// The spelling rounds numbers and drops linkage, so those become operands.
TermId TermBuilder::draftValue(const APValue &Whole, QualType T) {
  SmallVector<TermId, 4> Operands = {draft(T)};
  for (SmallVector<const APValue *> Pending = {&Whole}; !Pending.empty();) {
    const APValue &V = *Pending.pop_back_val();
    if (V.isFloat()) {
      Operands.push_back(make(
          TermKind::Atom,
          llvm::toString(V.getFloat().bitcastToAPInt(), 16, /*Signed=*/false),
          {}));
    } else if (V.isLValue()) {
      if (const auto *Base = V.getLValueBase().dyn_cast<const ValueDecl *>())
        Operands.push_back(draft(*Base));
    } else if (V.isUnion()) {
      Pending.push_back(&V.getUnionValue());
    } else if (V.isStruct()) {
      for (unsigned I = 0; I < V.getStructNumBases(); ++I)
        Pending.push_back(&V.getStructBase(I));
      for (unsigned I = 0; I < V.getStructNumFields(); ++I)
        Pending.push_back(&V.getStructField(I));
    } else if (V.isArray()) {
      // The spelling of a long array is cut short, too.
      uint64_t Integers = 0;
      for (unsigned I = 0; I < V.getArrayInitializedElts(); ++I) {
        const APValue &Element = V.getArrayInitializedElt(I);
        if (!Element.isInt())
          Pending.push_back(&Element);
        else if (!Element.getInt().isZero())
          Integers = mix(Integers + I, Element.getInt().getRawData()[0]);
      }
      Operands.push_back(draftHash(Integers));
    }
  }
  return make(TermKind::Atom, Whole.getAsString(Context, T), Operands);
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
  case TemplateArgument::StructuralValue:
    return draftValue(Argument.getAsStructuralValue(),
                      Argument.getStructuralValueType());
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
