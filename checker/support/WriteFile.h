//===- WriteFile.h - Changing files that other processes read -------------===//

#ifndef ODR_TIDY_SUPPORT_WRITEFILE_H
#define ODR_TIDY_SUPPORT_WRITEFILE_H

#include "llvm/Support/Error.h"

namespace odr {

/// Replaces the file in one step. A process that is killed meanwhile may leave
/// a file behind whose name is Path with a further extension.
llvm::Error writeAtomically(llvm::StringRef Path, llvm::StringRef Bytes);

/// Sets the modification time of a file to now, if that is allowed.
void touchFile(const std::string &Path);

} // namespace odr

#endif
