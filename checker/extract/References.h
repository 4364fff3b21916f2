//===- References.h - What the names in a definition refer to -------------===//

#ifndef ODR_TIDY_EXTRACT_REFERENCES_H
#define ODR_TIDY_EXTRACT_REFERENCES_H

#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ConceptSpecializationExpr;
} // namespace clang

namespace odr {

class IgnoredMacros;
class PreprocessorLog;

class References {
public:
  using Decls = llvm::SmallSetVector<const clang::NamedDecl *, 8>;

  References(IgnoredMacros &Ignored, const PreprocessorLog &Directives)
      : Ignored(Ignored), Directives(Directives) {}

  void addFrom(const clang::Stmt *Code);
  void addFrom(const clang::TypeSourceInfo *Type);
  /// Adds the entities that Type rests on without naming them: those in the
  /// constexpr code that it runs, and in the declarations that decltype reads.
  void addBehind(const clang::TypeSourceInfo *Type);

  /// Classes, enumerations, variables and instantiated functions: those that
  /// have definitions of their own to compare.
  Decls Entities;
  /// Overloaded functions, aliases and internal constants: those for which one
  /// spelling may mean different things in different units.
  Decls Bound;
  /// See Summary::InternalCode. A parameter stands for its default argument.
  Decls InternalCode;
  llvm::SmallVector<const clang::ConceptSpecializationExpr *, 0> Concepts;
  /// The first number that came from __COUNTER__.
  std::optional<uint64_t> Counter;

private:
  class Visitor;
  IgnoredMacros &Ignored;
  const PreprocessorLog &Directives;
};

} // namespace odr

#endif
