//===- Spelling.h - Names a header as the project would -------------------===//

#ifndef ODR_TIDY_FIX_SPELLING_H
#define ODR_TIDY_FIX_SPELLING_H

#include "fix/Workspace.h"

namespace odr {

/// What File should write after #include to get Header, with quotes or angle
/// brackets. File must be readable.
std::string spellInclude(Workspace &W, llvm::StringRef File,
                         llvm::StringRef Header);

} // namespace odr

#endif
