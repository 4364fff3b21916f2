//===- InternalLinkage.h - Code that counts as part of whatever uses it ---===//

#ifndef ODR_TIDY_EXTRACT_INTERNALLINKAGE_H
#define ODR_TIDY_EXTRACT_INTERNALLINKAGE_H

#include "extract/References.h"
#include "summary/Summary.h"
#include <map>

namespace odr {

struct Extraction;

/// The definition of D, if it is a function, or a constant array or object,
/// that the user wrote with internal linkage.
const clang::NamedDecl *internalDefinition(const clang::ValueDecl &D);

/// Fills in Summary::InternalCode.
class InternalCodeTable {
public:
  explicit InternalCodeTable(
      llvm::ArrayRef<const clang::FunctionDecl *> FreeFunctions);

  /// Records the code in Used and all the internal code that it uses in turn,
  /// and ties User to it.
  void addUses(Extraction &X, const References::Decls &Used, Definition &User);

  /// The static operators that a function of the standard library ends up
  /// calling, as std::sort does with operator<.
  References::Decls operatorsBehind(const clang::NamedDecl &Standard);

private:
  struct Entry {
    TermId Name = 0;
    /// Into Summary::InternalCode.
    size_t Index = 0;
    uint64_t Digest = 0;
    /// The internal code that it uses: in Uses until that is described too,
    /// then in Below.
    llvm::SmallVector<const clang::NamedDecl *, 8> Uses;
    llvm::SmallVector<Entry *, 2> Below;
  };

  Entry &describe(Extraction &X, const clang::NamedDecl &D);

  std::map<TermId, Entry> Entries;
  /// Few units have any, and the others are spared a walk through the library.
  bool HasStaticOperators = false;
  llvm::DenseMap<const clang::FunctionDecl *, References::Decls> Callees;
};

} // namespace odr

#endif
