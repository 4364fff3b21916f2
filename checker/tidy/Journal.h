//===- Journal.h - A compile database for a build that writes none --------===//

#ifndef ODR_TIDY_TIDY_JOURNAL_H
#define ODR_TIDY_TIDY_JOURNAL_H

#include "project/Shell.h"

namespace odr {

/// Adds the command for Source to a database in Folder, and returns the path of
/// that. Command is what clang-tidy takes after "--": the compiler and the
/// source may be left out.
llvm::Expected<std::string> recordCommand(llvm::StringRef Folder,
                                          llvm::StringRef Directory,
                                          llvm::StringRef Source,
                                          Words Command);

} // namespace odr

#endif
