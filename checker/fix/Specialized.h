//===- Specialized.h - What a fix must know of an explicit specialization -===//

#ifndef ODR_TIDY_FIX_SPECIALIZED_H
#define ODR_TIDY_FIX_SPECIALIZED_H

#include "fix/Workspace.h"

namespace odr {

/// What is needed to declare an explicit specialization in another file.
struct Declarable {
  /// Where the classes and enumerations in its arguments are defined.
  std::vector<Place> Arguments;
  /// The declaration as written, then with qualified names if that differs,
  /// since a header lacks the using-directives of a source. There is none for a
  /// class: whatever instantiated it needs the definition.
  std::vector<std::string> Spellings;
};

Declarable declarable(Workspace &W, const Remedy &R);

/// A declaration of the explicit specialization at Where turns each use into a
/// reference to its definition, and no parse shows whether the linker will find
/// that. Names a reader of File that would then fail to link, if there is one.
std::optional<UnitId> unitLeftUndefined(Workspace &W, const Place &Where,
                                        llvm::StringRef File);

} // namespace odr

#endif
