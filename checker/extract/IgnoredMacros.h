//===- IgnoredMacros.h - Code that is no part of a definition -------------===//

#ifndef ODR_TIDY_EXTRACT_IGNOREDMACROS_H
#define ODR_TIDY_EXTRACT_IGNOREDMACROS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
class Stmt;
class VarDecl;
} // namespace clang

namespace odr {

/// Assertions, file names and line numbers make one function differ from unit
/// to unit in most programs, and do no harm.
class IgnoredMacros {
public:
  IgnoredMacros(const clang::ASTContext &Context,
                llvm::ArrayRef<std::string> AssertMacros)
      : Context(Context), AssertMacros(AssertMacros) {}

  /// Whether S comes from the expansion of such a macro.
  bool covers(const clang::Stmt &S);
  /// Whether any part of S does, or of the constants that it names.
  bool influences(const clang::Stmt &S);

private:
  bool covers(clang::SourceLocation Where);
  bool isIgnored(llvm::StringRef Name) const;

  const clang::ASTContext &Context;
  llvm::ArrayRef<std::string> AssertMacros;
  llvm::DenseMap<clang::FileID, bool> Known;
  llvm::DenseMap<const clang::VarDecl *, bool> Influenced;
};

} // namespace odr

#endif
