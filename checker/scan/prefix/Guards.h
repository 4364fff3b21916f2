//===- Guards.h - Watching for any sign that sharing made a difference ----===//
//
// A shared parse departs from a plain one in two ways. It reads standard
// headers early, and it reads a unit's first includes before the unit itself.
// Each has a guard, which gives up the parse if the unit could tell.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_GUARDS_H
#define ODR_TIDY_SCAN_PREFIX_GUARDS_H

#include "summary/Summary.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace odr {

/// Is given the reason, and does not return.
using GiveUp = std::function<void(const llvm::Twine &)>;

/// A hoisted file is "ahead" until the unit includes it. Until then, the unit
/// must not use what the file declares, nor change a macro that it names.
class HoistGuard {
public:
  /// The preprocessor owns the guard.
  static HoistGuard &attach(clang::CompilerInstance &Compiler, GiveUp Abandon);

  /// It must see the whole parse.
  virtual std::unique_ptr<clang::ASTConsumer> createConsumer() = 0;

  virtual void beginHoisting() = 0;
  virtual void endHoisting() = 0;

  /// Calls Change, which must leave each name that the hoisted headers looked
  /// up leading where it did.
  virtual void changeSearchPath(llvm::function_ref<void()> Change) = 0;

  /// At the end of the unit, which must have included all that was hoisted.
  virtual void finish() = 0;

protected:
  ~HoistGuard() = default;
};

/// The unit must begin by repeating the includes of its prefix, to no effect.
class LeadGuard {
public:
  /// The preprocessor owns the guard.
  static LeadGuard &attach(clang::Preprocessor &PP, GiveUp Abandon);

  /// The next #include is one that the unit will repeat.
  virtual void beginInclude() = 0;
  virtual void beginSource() = 0;
  virtual void finish() = 0;

  /// Puts those includes down to the lines of the unit that repeated them.
  virtual void restoreIncludes(Summary &S) const = 0;

protected:
  ~LeadGuard() = default;
};

} // namespace odr

#endif
