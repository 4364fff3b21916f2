//===- SourceFinder.h - From the paths in an object to files here ---------===//
//
// An object holds paths as the compiler was given them. They may be relative to
// a folder that it does not name, be rewritten by -ffile-prefix-map, or belong
// to another machine.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_LINKED_SOURCEFINDER_H
#define ODR_TIDY_LINKED_SOURCEFINDER_H

#include "summary/Summary.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <optional>
#include <set>

namespace odr {

class SourceFinder {
public:
  /// Looks in these absolute folders, in order, then in their parents.
  explicit SourceFinder(llvm::ArrayRef<std::string> Folders);

  /// Makes every path of a unit absolute, and real if the file is found.
  void resolve(Summary &S);

  /// The user's files that were found, but with other contents.
  const std::set<std::string> &edited() const { return Edited; }

private:
  /// What begins with From is now found under To.
  struct Move {
    std::string From, To;
  };

  const std::string &realPath(const std::string &Path);
  bool isIntact(const SourceFile &File, const std::string &Path);
  std::optional<Move> search(const SourceFile &File);
  std::optional<Move> searchBelow(const SourceFile &File);

  std::vector<std::string> Bases;
  std::set<std::string> Edited;
  /// The folders below the first base, once they have been needed.
  std::optional<std::vector<std::string>> Subfolders;
  /// Empty for a path that leads to no regular file.
  llvm::StringMap<std::string> RealPaths;
  llvm::StringMap<uint64_t> Hashes;
  std::map<std::pair<std::string, uint64_t>, std::optional<Move>> Searched;
};

} // namespace odr

#endif
