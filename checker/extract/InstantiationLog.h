//===- InstantiationLog.h - When and why each template was instantiated ---===//
//
// The finished AST shows what was instantiated, but not what the compiler knew
// at the time, nor what it consulted on the way.
//
// Sema announces neither the start nor the end of an instantiation. But each
// one that has a result raises an event while it is under way, such as that a
// class is complete. At each event the log reads Sema's stack of
// instantiations, and takes those that are new on it to have started just then.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_INSTANTIATIONLOG_H
#define ODR_TIDY_EXTRACT_INSTANTIATIONLOG_H

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Decl.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PointerIntPair.h"
#include <deque>
#include <map>

namespace odr {

/// A time during the parse.
struct Moment {
  /// A count of events. Zero if only the position is known.
  unsigned Tick = 0;
  /// How far the lexer had read. Invalid at the end of the unit.
  clang::SourceLocation Position;

  static Moment end() { return {~0U, {}}; }
};

struct Instantiation {
  /// The flag says that it was consulted to choose a partial specialization.
  using Edge = llvm::PointerIntPair<const clang::NamedDecl *, 1, bool>;

  const clang::NamedDecl *Entity = nullptr;
  Moment When;
  clang::SourceLocation UsedAt;
  /// What was instantiated on its behalf; CachedClasses finds the rest. Empty
  /// for the standard library's templates: what they consult is put down to the
  /// code that used them.
  llvm::SmallVector<Edge, 2> Consulted;
  /// It had an error, or ended after the unit was cut off by one.
  bool AfterError = false;
};

/// Leaves out the standard library's internals, unless a gate consults them.
/// A consumer that derives from this must pass on the events that it overrides.
class InstantiationLog : public clang::SemaConsumer,
                         clang::ASTMutationListener {
public:
  const std::deque<Instantiation> &all() const { return Entries; }
  const Instantiation *find(const clang::Decl &D) const {
    return ByDecl.lookup(D.getCanonicalDecl());
  }

  /// Whether the definition of the class had ended by When.
  bool wasComplete(const clang::CXXRecordDecl &Class, Moment When) const;

  /// Whether Type was incomplete, with no template to complete it from.
  bool wasIncomplete(const clang::CXXRecordDecl &Type, Moment When) const;
  /// Whether D was first declared after When.
  static bool cameAfter(const clang::Decl &D, Moment When);

  void InitializeSema(clang::Sema &TheSema) override { S = &TheSema; }
  clang::ASTMutationListener *GetASTMutationListener() override { return this; }
  bool HandleTopLevelDecl(clang::DeclGroupRef) override;
  void HandleTagDeclDefinition(clang::TagDecl *) override { readStack(); }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) override;
  /// Whatever is instantiated after this is not logged.
  void HandleTranslationUnit(clang::ASTContext &) override { Closed = true; }

  /// Marks the instantiations that are under way as AfterError, and returns the
  /// time.
  Moment abandonOpenOnes();

protected:
  /// Whether an error has made all that follows worthless.
  virtual bool isCutOff() const { return false; }

  clang::Sema *S = nullptr;

private:
  /// An entry of Sema's stack that instantiates a class, a function or a
  /// variable, or that tries a partial specialization.
  struct Frame {
    /// These three tell whether Sema's stack still has the frame. A class is
    /// there twice in a row: to choose its pattern, and to be defined.
    const clang::Decl *Entity = nullptr;
    clang::SourceLocation PointOfInstantiation;
    bool DefinesClass = false;

    /// Null for a partial specialization, and for what is not logged.
    Instantiation *Own = nullptr;
    /// The innermost instantiation that is not the standard library's.
    Instantiation *Owner = nullptr;
    /// The place in user code that it is put down to.
    clang::SourceLocation UsedAt = {};
    /// Whether Owner is choosing among partial specializations.
    bool Gate = false;
    /// Whether a standard template stands between Owner and here.
    bool Indirect = false;
    /// Whether any instantiation around this one is choosing.
    bool UnderGate = false;
  };

  void CompletedTagDefinition(const clang::TagDecl *D) override;
  void VariableDefinitionInstantiated(const clang::VarDecl *) override {
    readStack();
  }

  using clang::ASTMutationListener::AddedCXXTemplateSpecialization;
  void AddedCXXTemplateSpecialization(const clang::FunctionTemplateDecl *,
                                      const clang::FunctionDecl *D) override;

  void readStack();
  clang::SourceLocation outermostUse(size_t Frames) const;
  clang::SourceLocation earlierUse(const clang::NamedDecl &D) const;
  clang::SourceLocation useOf(const clang::NamedDecl &D, size_t Frames) const;
  void markOpenOnes();
  void push(Frame Next, size_t Frames);
  void consult(const clang::NamedDecl &D, bool Standard);
  Instantiation &enter(const clang::NamedDecl &D, clang::SourceLocation UsedAt);

  /// Sema's stack as it was at the last event, above an empty frame.
  llvm::SmallVector<Frame, 32> Stack = {Frame()};
  /// A variable template's partial specializations are tried before there is a
  /// variable to put that down to.
  std::map<const clang::Decl *, Instantiation> VariableGates;
  std::deque<Instantiation> Entries;
  llvm::DenseMap<const clang::Decl *, Instantiation *> ByDecl;
  llvm::DenseMap<const clang::TagDecl *, unsigned> CompletedAt;
  unsigned Clock = 0;
  bool Closed = false;
};

} // namespace odr

#endif
