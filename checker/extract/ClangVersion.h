//===- ClangVersion.h - What differs among the supported versions ---------===//

#ifndef ODR_TIDY_EXTRACT_CLANGVERSION_H
#define ODR_TIDY_EXTRACT_CLANGVERSION_H

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/NestedNameSpecifier.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#if CLANG_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

namespace odr {

#if CLANG_VERSION_MAJOR >= 22
using NameQualifier = clang::NestedNameSpecifier;
#else
using NameQualifier = const clang::NestedNameSpecifier *;
#endif

/// The type that a qualifier such as "T::" or "T::U::" names, if it is one.
inline clang::QualType qualifierType(const clang::ASTContext &Context,
                                     NameQualifier Qualifier) {
  if (!Qualifier)
    return {};
#if CLANG_VERSION_MAJOR >= 22
  (void)Context;
  if (Qualifier.getKind() != clang::NestedNameSpecifier::Kind::Type)
    return {};
#else
  if (const clang::IdentifierInfo *Name = Qualifier->getAsIdentifier())
    return Qualifier->getPrefix() ? Context.getDependentNameType(
                                        clang::ElaboratedTypeKeyword::None,
                                        Qualifier->getPrefix(), Name)
                                  : clang::QualType();
#endif
#if CLANG_VERSION_MAJOR == 21
  // In "T::template X<A>::", only the qualifier knows of T.
  if (llvm::isa_and_present<clang::DependentTemplateSpecializationType>(
          Qualifier->getAsType()))
    return {Qualifier->translateToType(Context), 0};
#endif
#if CLANG_VERSION_MAJOR >= 22
  return {Qualifier.getAsType(), 0};
#else
  return {Qualifier->getAsType(), 0};
#endif
}

/// The namespace that a qualifier such as "std::" names, if it is one.
inline const clang::NamespaceDecl *qualifierNamespace(NameQualifier Qualifier) {
  if (!Qualifier)
    return nullptr;
#if CLANG_VERSION_MAJOR >= 22
  if (Qualifier.getKind() != clang::NestedNameSpecifier::Kind::Namespace)
    return nullptr;
  return Qualifier.getAsNamespaceAndPrefix().Namespace->getNamespace();
#else
  if (const auto *Alias = Qualifier->getAsNamespaceAlias())
    return Alias->getNamespace();
  return Qualifier->getAsNamespace();
#endif
}

inline clang::QualType memberPointerClass(const clang::MemberPointerType &T) {
#if CLANG_VERSION_MAJOR >= 22
  return {T.getQualifier().getAsType(), 0};
#elif CLANG_VERSION_MAJOR >= 21
  return {T.getQualifier()->getAsType(), 0};
#else
  return {T.getClass(), 0};
#endif
}

inline const clang::Expr *trailingRequires(const clang::FunctionDecl &F) {
#if CLANG_VERSION_MAJOR >= 21
  return F.getTrailingRequiresClause().ConstraintExpr;
#else
  return F.getTrailingRequiresClause();
#endif
}

/// Of a DependentTemplateName or, in version 21, of its base class.
template <class TemplateName>
const clang::IdentifierInfo *identifierOf(const TemplateName &Name) {
#if CLANG_VERSION_MAJOR >= 21
  return Name.getName().getIdentifier();
#else
  return Name.isIdentifier() ? Name.getIdentifier() : nullptr;
#endif
}

inline unsigned bitWidth(const clang::FieldDecl &Field) {
#if CLANG_VERSION_MAJOR >= 20
  return Field.getBitWidthValue();
#else
  return Field.getBitWidthValue(Field.getASTContext());
#endif
}

/// A type such as "typename T::template X<A>", taken apart.
struct DependentTemplateId {
  NameQualifier Qualifier;
  const clang::IdentifierInfo *Name;
  llvm::ArrayRef<clang::TemplateArgument> Arguments;
};

inline std::optional<DependentTemplateId>
asDependentTemplateId(const clang::Type &T) {
#if CLANG_VERSION_MAJOR >= 22
  if (const auto *Id = llvm::dyn_cast<clang::TemplateSpecializationType>(&T))
    if (const auto *Name = Id->getTemplateName().getAsDependentTemplateName())
      return {{Name->getQualifier(), identifierOf(*Name),
               Id->template_arguments()}};
#else
  if (const auto *Id =
          llvm::dyn_cast<clang::DependentTemplateSpecializationType>(&T)) {
#if CLANG_VERSION_MAJOR >= 21
    const auto &Name = Id->getDependentTemplateName();
    return {
        {Name.getQualifier(), identifierOf(Name), Id->template_arguments()}};
#else
    return {
        {Id->getQualifier(), Id->getIdentifier(), Id->template_arguments()}};
#endif
  }
#endif
  return std::nullopt;
}

template <class Options> bool usesMicrosoftBitFields(const Options &Language) {
#if CLANG_VERSION_MAJOR >= 22
  return Language.getLayoutCompatibility() ==
         Options::LayoutCompatibilityKind::Microsoft;
#else
  return Language.MSBitfields;
#endif
}

/// What to construct a DiagnosticsEngine with. It must outlive the engine.
struct EngineOptions {
#if CLANG_VERSION_MAJOR >= 21
  clang::DiagnosticOptions Options;
  clang::DiagnosticOptions &get() { return Options; }
#else
  clang::DiagnosticOptions *get() { return new clang::DiagnosticOptions; }
#endif
};

/// Makes the preprocessor lex only the directives that Source gives for a file.
/// The result must outlive the preprocessor.
template <class Compiler, class Function>
auto lexOnlyDirectives(Compiler &Instance, Function Source) {
#if CLANG_VERSION_MAJOR >= 21
  using Base = clang::DependencyDirectivesGetter;
  struct Getter : Base {
    explicit Getter(Function Source) : Source(Source) {}
    std::unique_ptr<Base> cloneFor(clang::FileManager &) override {
      return std::make_unique<Getter>(Source);
    }
    std::invoke_result_t<Function, clang::FileEntryRef>
    operator()(clang::FileEntryRef File) override {
      return Source(File);
    }
    Function Source;
  };
  auto Result = std::make_unique<Getter>(Source);
  Instance.getPreprocessor().setDependencyDirectivesGetter(*Result);
  return Result;
#else
  Instance.getPreprocessorOpts().DependencyDirectivesForFile = Source;
  return std::make_unique<int>();
#endif
}

} // namespace odr

#endif
