//===- Glob.h - Matching names and paths against globs --------------------===//

#ifndef ODR_TIDY_SUPPORT_GLOB_H
#define ODR_TIDY_SUPPORT_GLOB_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace odr {

/// In Pattern, '*' is any text and '?' is any character.
bool matchesGlob(llvm::StringRef Pattern, llvm::StringRef Text);

/// Files and folders, given as paths or globs. A folder stands for all that is
/// in it. '*' and '?' stay within one name, and '**' crosses folders. A
/// pattern such as "*.pb.h" applies at any depth.
class PathSet {
public:
  /// A relative pattern starts from Base, which is absolute.
  void add(llvm::StringRef Base, llvm::StringRef Pattern);

  /// Path is absolute, and has no symbolic links.
  bool contains(llvm::StringRef Path) const;

  /// Likewise, for one of patterns().
  static bool matches(llvm::StringRef Pattern, llvm::StringRef Path);

  bool empty() const { return Patterns.empty(); }
  const std::vector<std::string> &patterns() const { return Patterns; }

private:
  std::vector<std::string> Patterns;
};

} // namespace odr

#endif
