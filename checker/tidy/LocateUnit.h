//===- LocateUnit.h - Finds the file being checked in its project ---------===//

#ifndef ODR_TIDY_TIDY_LOCATEUNIT_H
#define ODR_TIDY_TIDY_LOCATEUNIT_H

#include "driver/PeerSource.h"
#include "tidy/TidyInvocation.h"
#include <functional>

namespace odr {

/// What a check can see of the parse that clang-tidy has set up.
struct ParseSetup {
  /// Both are absolute, without symbolic links.
  std::string Source, Directory;
  /// The arguments of -cc1.
  Words Flags;
  /// What .clang-tidy files add to the command of any source.
  std::function<ExtraFlags(llvm::StringRef Source)> ConfiguredFlags;
};

/// BuildFolder is the user's choice, and may be empty. It is an error if that
/// is wrong, or if the project cannot be read.
llvm::Expected<UnitInProject> locateUnit(const TidyInvocation &Start,
                                         const ParseSetup &Parse,
                                         llvm::StringRef BuildFolder);

} // namespace odr

#endif
