//===- Settings.h - The contents of a .odr-tidy file ----------------------===//

#ifndef ODR_TIDY_PROJECT_SETTINGS_H
#define ODR_TIDY_PROJECT_SETTINGS_H

#include "summary/Check.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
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

/// A program that the build system does not describe, or describes in part.
struct ProgramSetting {
  std::string Name;
  PathSet Sources;
  /// The targets that it opens at run time.
  std::vector<std::string> Loads;
  /// As "file:line:column", for errors.
  std::string Where;
};

struct Settings {
  /// The file that they came from. Empty if there is none.
  std::string Path;
  CheckSet Checks = CheckSet::defaults();
  /// Sources here are not parsed, and findings here are not reported.
  PathSet Exclude;
  /// Files to treat as system headers are.
  PathSet ThirdParty;
  std::vector<std::string> ExtraArgs;
  /// Each may have '*' in it.
  std::vector<std::string> RemovedArgs;
  /// For ExtractOptions::AssertMacros.
  std::vector<std::string> AssertMacros;
  std::vector<ProgramSetting> Programs;
};

/// Reads the first .odr-tidy in or above one of Folders, which are tried in
/// turn. If there is none, the result has the defaults.
llvm::Expected<Settings> findSettings(llvm::ArrayRef<std::string> Folders);

/// Applies a list such as "-*,odr-late-*" to Checks, from left to right. A glob
/// that matches no check is an error.
llvm::Error applyCheckGlobs(llvm::StringRef Globs, CheckSet &Checks);

} // namespace odr

#endif
