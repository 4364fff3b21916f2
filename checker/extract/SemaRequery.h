//===- SemaRequery.h - Asking Sema again at the end of the unit -----------===//

#ifndef ODR_TIDY_EXTRACT_SEMAREQUERY_H
#define ODR_TIDY_EXTRACT_SEMAREQUERY_H

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class ConceptSpecializationExpr;
class Sema;
} // namespace clang

namespace odr {

/// While it lives, diagnostics are suppressed. A question may raise a hard
/// error, as is_base_of does of a class that is only declared; such a question
/// has no answer.
class SemaRequery {
public:
  explicit SemaRequery(clang::Sema &S);
  ~SemaRequery();
  SemaRequery(const SemaRequery &) = delete;
  SemaRequery &operator=(const SemaRequery &) = delete;

  /// The partial specialization that D was made from, or null.
  static clang::NamedDecl *chosenFor(const clang::NamedDecl &D);

  /// Every partial specialization that applies to D's template. That includes
  /// those of a member template declared after its class was instantiated,
  /// which Clang ignores.
  llvm::SmallVector<clang::NamedDecl *, 4>
  partialsFor(const clang::NamedDecl &D);
  bool wasIgnored(const clang::NamedDecl &Partial) const {
    return Ignored.contains(&Partial);
  }

  std::optional<bool> matches(clang::NamedDecl &Partial,
                              const clang::NamedDecl &D);

  /// The partial specialization that D would be made from now, or null.
  clang::NamedDecl *choose(const clang::NamedDecl &D);

  /// Substitutes D's arguments anew into a piece of its pattern. The type is
  /// null, or the value absent, if that fails.
  clang::QualType substitute(clang::TypeSourceInfo &Type,
                             const clang::NamedDecl &D);
  std::optional<llvm::APSInt> evaluate(const clang::Expr &Value,
                                       const clang::NamedDecl &D);

  std::optional<bool> isSatisfied(const clang::ConceptSpecializationExpr &E);

private:
  bool isMoreSpecialized(clang::NamedDecl &A, clang::NamedDecl &B);

  clang::Sema &S;
  bool WasSuppressed;
  llvm::SmallPtrSet<const clang::NamedDecl *, 4> Ignored;
};

} // namespace odr

#endif
