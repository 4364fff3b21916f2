//===- InstantiationLog.h - When and why each template was instantiated ---===//
//
// The finished AST shows what was instantiated, but not what the compiler knew
// at the time, nor what it consulted on the way.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_INSTANTIATIONLOG_H
#define ODR_TIDY_EXTRACT_INSTANTIATIONLOG_H

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/PointerIntPair.h"
#include <deque>

namespace clang {
class Sema;
} // namespace clang

namespace odr {

/// A time during the parse.
struct Moment {
  /// A count of events. Zero if only the position is known.
  unsigned Tick = 0;
  /// How far the lexer had read. Invalid at the end of the unit.
  clang::SourceLocation Position;
};

struct Instantiation {
  /// The flag says that it was consulted to choose a partial specialization.
  using Edge = llvm::PointerIntPair<const clang::NamedDecl *, 1, bool>;

  const clang::NamedDecl *Entity = nullptr;
  Moment When;
  clang::SourceLocation UsedAt;
  /// Empty for the standard library's templates: what they consult is put down
  /// to the code that used them.
  llvm::SmallVector<Edge, 2> Consulted;
  /// It ended after an error, so it may be the work of error recovery.
  bool AfterError = false;
};

/// Leaves out the standard library's internals, unless a gate consults them.
class InstantiationLog : public clang::ASTMutationListener {
public:
  void listenTo(clang::Sema &S);
  /// Ignores whatever is instantiated from now on.
  void close() { Closed = true; }

  const std::deque<Instantiation> &all() const { return Entries; }
  const Instantiation *find(const clang::Decl &D) const {
    return ByDecl.lookup(D.getCanonicalDecl());
  }

  /// Whether anything needed this explicit specialization to be complete.
  bool wasRequired(const clang::Decl &Class) const {
    return Required.contains(Class.getCanonicalDecl());
  }

  /// Whether Type was incomplete, with no template to complete it from.
  bool wasIncomplete(const clang::CXXRecordDecl &Type, Moment When) const;
  /// Whether D was first declared after When.
  static bool cameAfter(const clang::Decl &D, Moment When);

  void CompletedTagDefinition(const clang::TagDecl *D) override;

private:
  class Listener;

  std::deque<Instantiation> Entries;
  llvm::DenseMap<const clang::Decl *, Instantiation *> ByDecl;
  llvm::DenseMap<const clang::TagDecl *, unsigned> CompletedAt;
  llvm::DenseSet<const clang::Decl *> Required;
  unsigned Clock = 0;
  bool Closed = false;
};

} // namespace odr

#endif
