//===- Membership.h - Where the file being checked is in its project ------===//

#ifndef ODR_TIDY_TIDY_MEMBERSHIP_H
#define ODR_TIDY_TIDY_MEMBERSHIP_H

#include "project/Project.h"
#include "summary/Term.h"
#include "tidy/Launch.h"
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

struct Membership {
  /// Its units have the flags with which clang-tidy parses them. If no project
  /// is known to compile the file, that file is the only unit.
  Project P;
  /// Empty if the file is alone.
  std::string CacheFolder;
  /// Why the file is alone, if it is.
  std::string WhyAlone;
  /// The build has no database, so P has only the units met so far.
  bool FromJournal = false;
  /// The units that this parse stands for. There are several if their flags
  /// cannot tell them apart, and none if the settings exclude the file.
  std::vector<UnitId> Own;
  /// The other units of their programs, sorted.
  std::vector<UnitId> Peers;
  /// How many objects of those programs have no command in the database.
  size_t Unlisted = 0;
  /// A hash of what sets this run's parses apart from the project's commands.
  Key Circumstances = 0;

  /// Summaries of a unit are of use only if they were made under this key.
  Key commandKey(UnitId Id) const;
};

/// BuildFolder is the user's choice, and may be empty. It is an error if that
/// is wrong, or if the project cannot be read.
llvm::Expected<Membership> findMembership(const Launch &Start,
                                          const ParseSetup &Parse,
                                          llvm::StringRef BuildFolder);

} // namespace odr

#endif
