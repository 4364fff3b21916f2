//===- IncludeFolders.h - Where a command looks for headers ---------------===//

#ifndef ODR_TIDY_PROJECT_INCLUDEFOLDERS_H
#define ODR_TIDY_PROJECT_INCLUDEFOLDERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace odr {

/// The folders in which a unit looks for headers, as absolute paths.
struct IncludeFolders {
  /// Searched for "name" only.
  std::vector<std::string> Quoted;
  std::vector<std::string> Angled;
};

/// Reads the folders from a compile command that runs in Directory.
IncludeFolders includeFolders(llvm::ArrayRef<std::string> Arguments,
                              llvm::StringRef Directory);

} // namespace odr

#endif
