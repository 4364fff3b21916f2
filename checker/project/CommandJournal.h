//===- CommandJournal.h - A database for a build that writes none ---------===//

#ifndef ODR_TIDY_PROJECT_COMMANDJOURNAL_H
#define ODR_TIDY_PROJECT_COMMANDJOURNAL_H

#include "project/Shell.h"

namespace odr {

struct GivenCommand {
  std::string Directory, Source;
  /// What clang-tidy takes after "--". It may lack the compiler and the source.
  Words Arguments;
};

/// Adds a command to a database in CacheFolder, drops those that the build no
/// longer has, and returns the path of the database.
llvm::Expected<std::string> recordCommand(llvm::StringRef BuildFolder,
                                          llvm::StringRef CacheFolder,
                                          GivenCommand Command);

} // namespace odr

#endif
