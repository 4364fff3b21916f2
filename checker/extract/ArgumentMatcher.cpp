//===- ArgumentMatcher.cpp - Dependent arguments against actual ones ------===//

#include "extract/ArgumentMatcher.h"
#include "extract/DeclOrigin.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace odr {

/// Expression templates nest hundreds of types, and a gate looks at the
/// outermost.
constexpr size_t MaxTypes = 24;

static void addTypesIn(QualType Written, TypeSet &Types) {
  const Type *T = Written.getCanonicalType().getTypePtr();
  if (Types.size() >= MaxTypes || !Types.insert(T))
    return;
  if (const TagDecl *Tag = T->getAsTagDecl()) {
    addTypesIn(argumentsOf(*Tag), Types);
  } else if (const auto *Array = dyn_cast<ArrayType>(T)) {
    addTypesIn(Array->getElementType(), Types);
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(T)) {
    addTypesIn(Function->getReturnType(), Types);
    for (QualType Parameter : Function->param_types())
      addTypesIn(Parameter, Types);
  } else if (QualType Pointee = T->getPointeeType(); !Pointee.isNull()) {
    addTypesIn(Pointee, Types);
  }
}

void addTypesIn(ArrayRef<TemplateArgument> Arguments, TypeSet &Types) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      addTypesIn(Argument.getAsType(), Types);
    else if (Argument.getKind() == TemplateArgument::Integral)
      Types.insert(nullptr);
    else if (Argument.getKind() == TemplateArgument::Pack)
      addTypesIn(Argument.pack_elements(), Types);
  }
}

static SmallVector<TemplateArgument, 8>
withoutPacks(ArrayRef<TemplateArgument> Arguments) {
  SmallVector<TemplateArgument, 8> Result;
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack)
      llvm::append_range(Result, Argument.pack_elements());
    else
      Result.push_back(Argument);
  }
  return Result;
}

/// The depth and the index of the parameter that is all of Written, if any.
static std::optional<std::pair<unsigned, unsigned>>
asParameter(const TemplateArgument &Written) {
  if (Written.getKind() == TemplateArgument::Type) {
    QualType T = Written.getAsType().getCanonicalType();
    if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(T);
        Parameter && !T.hasQualifiers())
      return {{Parameter->getDepth(), Parameter->getIndex()}};
  } else if (Written.getKind() == TemplateArgument::Expression) {
    if (const auto *Name =
            dyn_cast<DeclRefExpr>(Written.getAsExpr()->IgnoreParenImpCasts()))
      if (const auto *Parameter =
              dyn_cast<NonTypeTemplateParmDecl>(Name->getDecl()))
        return {{Parameter->getDepth(), Parameter->getIndex()}};
  } else if (Written.getKind() == TemplateArgument::Template) {
    if (const auto *Parameter = dyn_cast_or_null<TemplateTemplateParmDecl>(
            Written.getAsTemplate().getAsTemplateDecl()))
      return {{Parameter->getDepth(), Parameter->getIndex()}};
  }
  return std::nullopt;
}

// The parameters of a member template have depth zero once its class is
// instantiated.
TemplateArgument ArgumentMatcher::valueOf(unsigned Depth,
                                          unsigned Index) const {
  return Depth == 0 && Index < Values.size() ? Values[Index]
                                             : TemplateArgument();
}

void ArgumentMatcher::learn(unsigned Depth, unsigned Index,
                            const TemplateArgument &Value) {
  if (!Deducing || Depth != 0)
    return;
  Values.resize(std::max<size_t>(Values.size(), Index + 1));
  Values[Index] = Value;
}

bool ArgumentMatcher::deduce(Arguments Head, Arguments Actual) {
  llvm::SaveAndRestore Learn(Deducing, true);
  return matches(Head, Actual);
}

ArgumentMatcher ArgumentMatcher::passing(Arguments Written) const {
  ArgumentMatcher Inner(Plausible);
  for (const TemplateArgument &Argument : Written) {
    if (Argument.isPackExpansion())
      break;
    if (auto Parameter = asParameter(Argument))
      Inner.Values.push_back(valueOf(Parameter->first, Parameter->second));
    else
      Inner.Values.push_back(Argument.isDependent() ? TemplateArgument()
                                                    : Argument);
  }
  return Inner;
}

bool ArgumentMatcher::matches(Arguments WrittenList, Arguments ActualList) {
  SmallVector<TemplateArgument, 8> Written = withoutPacks(WrittenList),
                                   Actual = withoutPacks(ActualList);
  for (size_t I = 0; I < Written.size(); ++I) {
    if (Written[I].isPackExpansion())
      return Deducing ||
             llvm::all_of(
                 llvm::drop_begin(Actual, I), [&](const TemplateArgument &A) {
                   return A.getKind() != TemplateArgument::Type ||
                          A.getIsDefaulted() || isPlausible(A.getAsType());
                 });
    if (I == Actual.size() || !matches(Written[I], Actual[I]))
      return false;
  }
  return true;
}

bool ArgumentMatcher::matches(const TemplateArgument &Written,
                              const TemplateArgument &Actual) {
  if (Written.getKind() == TemplateArgument::Type)
    return Actual.getKind() == TemplateArgument::Type &&
           matches(Written.getAsType(), Actual.getAsType());

  TemplateArgument Known = Written;
  if (auto Parameter = asParameter(Written)) {
    Known = valueOf(Parameter->first, Parameter->second);
    learn(Parameter->first, Parameter->second, Actual);
  }
  return Known.getKind() != TemplateArgument::Integral ||
         Actual.getKind() != TemplateArgument::Integral ||
         llvm::APSInt::isSameValue(Known.getAsIntegral(),
                                   Actual.getAsIntegral());
}

bool ArgumentMatcher::matches(QualType Written, QualType Actual) {
  Written = Written.getCanonicalType();
  Actual = Actual.getCanonicalType();
  if (!Written->isDependentType())
    return Written == Actual;

  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(Written)) {
    unsigned Qualifiers = Written.getCVRQualifiers();
    if (TemplateArgument Known =
            valueOf(Parameter->getDepth(), Parameter->getIndex());
        Known.getKind() == TemplateArgument::Type) {
      // With T as Door &, "const T &" is Door &.
      QualType Value = Known.getAsType().getCanonicalType();
      return Value.withCVRQualifiers(Qualifiers) == Actual ||
             (Value->isReferenceType() && Value->getPointeeType() == Actual);
    }
    QualType Value = Actual;
    Value.removeLocalFastQualifiers(Qualifiers);
    learn(Parameter->getDepth(), Parameter->getIndex(), Value);
  } else if (isa<PointerType, ReferenceType>(Written)) {
    return isa<PointerType, ReferenceType>(Actual) &&
           isa<PointerType>(Written) == isa<PointerType>(Actual) &&
           matches(Written->getPointeeType(), Actual->getPointeeType());
  } else if (const auto *Id = dyn_cast<TemplateSpecializationType>(Written)) {
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Id->getTemplateName().getAsTemplateDecl())) {
      const TagDecl *Class = Actual->getAsTagDecl();
      return Class && declaresSameEntity(templateOf(*Class), Template) &&
             matches(Id->template_arguments(), argumentsOf(*Class));
    }
  }
  return Deducing || isPlausible(Actual);
}

bool ArgumentMatcher::isPlausible(QualType T) const {
  for (; !T.isNull(); T = T->getPointeeType())
    if (Plausible.contains(T.getCanonicalType().getTypePtr()))
      return true;
  return false;
}

} // namespace odr
