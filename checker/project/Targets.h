//===- Targets.h - The link steps of a build, as its files state them -----===//

#ifndef ODR_TIDY_PROJECT_TARGETS_H
#define ODR_TIDY_PROJECT_TARGETS_H

#include "project/Shell.h"
#include "support/Paths.h"
#include <optional>

namespace odr {

/// Its paths come from a PathResolver.
struct Target {
  enum class Kind {
    Executable,
    /// A shared library or a loadable module.
    Shared,
    /// A static or object library.
    Static,
  };

  std::string Name;
  Kind Type = Kind::Executable;
  /// Empty unless the build has several.
  std::string Configuration;
  Words Outputs;
  /// Objects and libraries. Other files do no harm.
  Words Inputs;
  /// The arguments of -l and of -L.
  Words Libraries, LibraryFolders;
  /// For a static library, the outputs that are built before it. That is the
  /// only trace of the libraries that its users will link as well.
  Words Prerequisites;
  /// The sources of its objects, if they are known.
  Words Sources;
  /// Where its objects are, if they are not among the inputs.
  std::string ObjectFolder;
};

using Targets = std::vector<Target>;

/// Each returns no targets if the build in Folder is not of its kind.
llvm::Expected<Targets> readNinjaTargets(llvm::StringRef Folder,
                                         PathResolver &Paths);
llvm::Expected<Targets> readMakefileTargets(llvm::StringRef Folder,
                                            PathResolver &Paths);
llvm::Expected<Targets> readFileApiTargets(llvm::StringRef Folder,
                                           PathResolver &Paths);

/// Tries each of those in turn.
llvm::Expected<Targets> readTargets(llvm::StringRef Folder,
                                    PathResolver &Paths);

/// Adds what the arguments of a linker or an archiver say.
void addLinkArguments(Target &T, llvm::ArrayRef<std::string> Arguments,
                      llvm::StringRef Directory, PathResolver &Paths);

/// The kind of library that a file is by its name, such as "libz.so.1".
std::optional<Target::Kind> libraryKind(llvm::StringRef Path);
bool isObjectName(llvm::StringRef Path);

/// "lib/libz.so" for "lib/libz.so.1.2", and likewise for a .dylib.
std::string withoutVersion(llvm::StringRef Path);

/// "app" for a path in or at "CMakeFiles/app.dir". Otherwise it is empty.
llvm::StringRef cmakeTargetOf(llvm::StringRef Path);

} // namespace odr

#endif
