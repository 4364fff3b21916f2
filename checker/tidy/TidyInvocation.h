//===- TidyInvocation.h - How the clang-tidy process was started ----------===//
//
// clang-tidy tells a check none of this, but its options are in LLVM's global
// table.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_TIDY_TIDYINVOCATION_H
#define ODR_TIDY_TIDY_TIDYINVOCATION_H

#include "project/Shell.h"
#include <optional>

namespace odr {

/// Flags that clang-tidy adds to a compile command.
struct ExtraFlags {
  Words Before, After;
};

struct TidyInvocation {
  /// Call it once the options are parsed.
  static TidyInvocation read();

  /// The working directory before clang-tidy entered that of a command.
  std::string Directory;
  /// The value of -p.
  std::string BuildPath;
  ExtraFlags Extra;
  /// The words after "--", if that is there.
  std::optional<Words> Command;
  /// Whether fixes are to be applied or exported.
  bool WantsFixes = false;
  bool Quiet = false;
};

} // namespace odr

#endif
