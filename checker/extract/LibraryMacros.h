//===- LibraryMacros.h - The macros that shape types of system headers ----===//

#ifndef ODR_TIDY_EXTRACT_LIBRARYMACROS_H
#define ODR_TIDY_EXTRACT_LIBRARYMACROS_H

#include "extract/MacroTable.h"
#include "clang/AST/TypeOrdering.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace odr {

/// A summary does not hold the classes of libraries. But when a field of the
/// user's changes its size with one, the user must be told of the macro.
class LibraryMacros {
public:
  LibraryMacros(const clang::ASTContext &Context, MacroTable &Macros)
      : Context(Context), Macros(Macros) {}

  /// Adds the macros on which the name or the layout of T may depend, apart
  /// from those in the user's classes and in the standard library's.
  void collect(clang::QualType T, MacroTable::Ids &Found);

private:
  using Decls = llvm::SmallSetVector<const clang::NamedDecl *, 4>;
  struct Node {
    llvm::SmallVector<MacroId, 0> Macros;
    Decls Mentions;
  };
  class Reader;

  const Node &nodeOf(const clang::NamedDecl &D);

  const clang::ASTContext &Context;
  MacroTable &Macros;
  std::map<const clang::NamedDecl *, Node> Nodes;
  llvm::DenseMap<clang::QualType, llvm::SmallVector<MacroId, 0>> ByType;
};

} // namespace odr

#endif
