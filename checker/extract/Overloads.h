//===- Overloads.h - The functions that a template tries to detect --------===//

#ifndef ODR_TIDY_EXTRACT_OVERLOADS_H
#define ODR_TIDY_EXTRACT_OVERLOADS_H

#include "extract/DeclOrigin.h"
#include "llvm/ADT/SetVector.h"

namespace odr {

class OverloadIndex {
public:
  using Functions = llvm::SmallVector<const clang::FunctionDecl *, 4>;
  using Names = llvm::SmallSetVector<clang::DeclarationName, 2>;

  OverloadIndex(llvm::ArrayRef<const clang::FunctionDecl *> FreeFunctions,
                ArgumentDecls &Parts);

  /// The functions, declared anywhere in the unit, that have a name which one
  /// of the Askers calls in an unevaluated operand, and that might take an
  /// argument made of ArgumentParts.
  Functions candidates(llvm::ArrayRef<const clang::NamedDecl *> Askers,
                       llvm::ArrayRef<const clang::NamedDecl *> ArgumentParts);

private:
  class NameFinder;
  const Names &askedBy(const clang::NamedDecl &Asker);
  const ArgumentDecls::List &parameterParts(const clang::FunctionDecl &F);

  ArgumentDecls &Parts;
  llvm::DenseMap<clang::DeclarationName, Functions> ByName;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Names>> Asked;
  llvm::DenseMap<const clang::Decl *, ArgumentDecls::List> Parameters;
};

} // namespace odr

#endif
