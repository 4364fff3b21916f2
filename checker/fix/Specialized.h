//===- Specialized.h - What a fix must know of an explicit specialization -===//

#ifndef ODR_TIDY_FIX_SPECIALIZED_H
#define ODR_TIDY_FIX_SPECIALIZED_H

#include "fix/Workspace.h"

namespace odr {

/// Where the classes and enumerations are defined that the explicit
/// specialization at Where has in its arguments.
std::vector<Place> argumentsOf(Workspace &W, const Place &Where);

/// A declaration of the explicit specialization at Where turns each use into a
/// reference to its definition, and no parse shows whether the linker will find
/// that. Names a reader of File that would then fail to link, if there is one.
std::optional<UnitId> unitLeftUndefined(Workspace &W, const Place &Where,
                                        llvm::StringRef File);

} // namespace odr

#endif
