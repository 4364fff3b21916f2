//===- SyntaxHash.h - A hash of what a statement says ---------------------===//
//
// Clang's ODRHash serves modules: it tells typedef spellings apart, and knows
// nothing of assert(). This hash sees types as canonical, and leaves out what
// the compiler adds, which varies with the language level. It knows functions
// by name alone; which overload a call reaches is recorded as a Binding.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_SYNTAXHASH_H
#define ODR_TIDY_EXTRACT_SYNTAXHASH_H

#include "extract/TermBuilder.h"

namespace clang {
class RequiresExpr;
} // namespace clang

namespace odr {

class IgnoredMacros;

class SyntaxHash {
public:
  explicit SyntaxHash(TermBuilder &Terms, IgnoredMacros *Ignored = nullptr)
      : Terms(Terms), Ignored(Ignored) {}

  /// Zero for a statement that is null, empty or ignored.
  uint64_t of(const clang::Stmt *S);

private:
  void add(const clang::Stmt *S);
  void add(const clang::Decl &D);
  void add(uint64_t Value) { Hash = mix(Hash + 1, Value); }
  void add(llvm::StringRef Text) { Hash = mix(Hash + 1, Text); }
  void add(clang::QualType T) { add(Terms.key(T)); }
  void add(clang::DeclarationName Name);
  void add(llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

  bool addImplicit(const clang::Stmt &S);
  bool addOperator(const clang::Stmt &S);
  bool addName(const clang::Stmt &S);
  bool addSpecialForm(const clang::Stmt &S);
  void addDetails(const clang::Stmt &S);
  void addRequirements(const clang::RequiresExpr &E);
  void addDeclarator(const clang::VarDecl &Variable);
  void addPack(const clang::NamedDecl &Pack);
  void addChildren(const clang::Stmt &S);

  TermBuilder &Terms;
  IgnoredMacros *Ignored;
  uint64_t Hash = 0;
};

} // namespace odr

#endif
