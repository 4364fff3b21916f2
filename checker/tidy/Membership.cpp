//===- Membership.cpp - Where the file being checked is in its project ----===//

#include "tidy/Membership.h"
#include "project/Paths.h"
#include "tidy/Journal.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace odr {
namespace {

/// Apart from the command's entries, since clang-tidy defines other macros.
constexpr StringLiteral CacheName = "odr-tidy-cache/clang-tidy";

struct Whereabouts {
  /// Empty if there is none.
  std::string Database;
  std::string BuildFolder;
  bool IsJournal = false;
};

StringRef cmakeFolderAround(StringRef Folder) {
  while (!Folder.empty() &&
         !sys::fs::exists(joinPath(Folder, "CMakeCache.txt")))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

Expected<Whereabouts> locate(const Launch &Start, const ParseSetup &Parse,
                             StringRef Chosen) {
  // CMAKE_CXX_CLANG_TIDY gives the command itself, and needs no database.
  StringRef Folder = Chosen.empty() && Start.Command && Start.BuildPath.empty()
                         ? cmakeFolderAround(Parse.Directory)
                         : Chosen;
  if (Start.Command && sys::fs::is_directory(Folder) &&
      errorToBool(databaseAt(Folder).takeError())) {
    Expected<std::string> Journal =
        recordCommand(Folder, joinPath(Folder, CacheName),
                      {Parse.Directory, Parse.Source, *Start.Command});
    if (!Journal)
      return Journal.takeError();
    return Whereabouts{*Journal, Folder.str(), /*IsJournal=*/true};
  }

  std::string Database;
  if (!Chosen.empty()) {
    if (Error Failure = databaseAt(Chosen).moveInto(Database))
      return Failure;
  } else if (Start.BuildPath.empty() ||
             errorToBool(
                 databaseAt(resolvePath(Start.Directory, Start.BuildPath))
                     .moveInto(Database))) {
    consumeError(findDatabase(Parse.Directory).moveInto(Database));
  }
  return Whereabouts{Database, sys::path::parent_path(Database).str()};
}

/// Warnings do not change a parse, and a unit's command names its driver.
void insertFlags(Unit &U, const ExtraFlags &Extra) {
  auto Insert = [&](Words Flags, Words::iterator Where) {
    erase_if(Flags, [](StringRef Flag) {
      return (Flag.starts_with("-W") && !Flag.starts_with("-Wp,")) ||
             Flag.starts_with("--driver-mode=");
    });
    U.Arguments.insert(Where, Flags.begin(), Flags.end());
  };
  Insert(Extra.Before, U.Arguments.begin() + 1);
  Insert(Extra.After, U.Arguments.end() - 1);
}

void adoptFlagsOfClangTidy(Project &P, const Launch &Start,
                           const ParseSetup &Parse) {
  StringMap<ExtraFlags> ByFolder;
  for (Unit &U : P.Units) {
    auto [Known, New] = ByFolder.try_emplace(sys::path::parent_path(U.Source));
    if (New)
      Known->second = Parse.ConfiguredFlags(U.Source);
    insertFlags(U, Start.Extra);
    insertFlags(U, Known->second);
    insertFlags(U, {{"-D__clang_analyzer__"}, {}});
  }
}

/// The -D flags, less those that the driver or the settings may add or remove.
std::set<std::string> definitionsIn(ArrayRef<std::string> Flags,
                                    const Settings &Config) {
  std::set<std::string> Result;
  for (size_t I = 0; I < Flags.size(); ++I) {
    StringRef Macro = Flags[I];
    if (!Macro.consume_front("-D"))
      continue;
    if (Macro.empty() && I + 1 < Flags.size())
      Macro = Flags[++I];
    std::string Flag = "-D" + Macro.str();
    auto Covers = [&](StringRef Glob) {
      return Glob == Macro || matchesGlob(Glob, Flag);
    };
    if (!Macro.starts_with("_") && none_of(Config.ExtraArgs, Covers) &&
        none_of(Config.RemovedArgs, Covers))
      Result.insert(Flag);
  }
  return Result;
}

Key circumstancesOf(const Membership &M, const Launch &Start,
                    const ParseSetup &Parse) {
  Key Hash = 0;
  for (const std::string &Macro : M.P.Config.AssertMacros)
    Hash = mix(Hash, Macro);
  for (StringRef Name : {"CPATH", "CPLUS_INCLUDE_PATH"})
    Hash = mix(Hash, sys::Process::GetEnv(Name).value_or(""));
  if (!Start.Command)
    return Hash;

  // A command that was typed may not be the build's. Its summary must not pass
  // for that of the unit in an ordinary run.
  std::set<std::string> Given = definitionsIn(Parse.Flags, M.P.Config),
                        Built = definitionsIn(
                            M.P.Units[M.Own.front()].Arguments, M.P.Config);
  Words Unshared;
  std::set_symmetric_difference(Given.begin(), Given.end(), Built.begin(),
                                Built.end(), std::back_inserter(Unshared));
  for (const std::string &Flag : Unshared)
    Hash = mix(Hash, Flag);
  return Hash;
}

void findPeers(Membership &M) {
  const LinkGraph &Graph = M.P.Graph;
  ArrayRef<UnitId> Own = M.Own;
  BitVector Holds(Graph.Images.size()), Meets(Graph.Images.size());
  for (auto [Number, I] : enumerate(Graph.Images))
    Holds[Number] = find_first_of(I.Units.begin(), I.Units.end(), Own.begin(),
                                  Own.end()) != I.Units.end();
  for (const Program &Each : Graph.Programs)
    if (any_of(Each.Images, [&](unsigned I) { return Holds.test(I); }))
      for (unsigned I : Each.Images)
        Meets.set(I);

  std::set<UnitId> Peers;
  for (unsigned I : Meets.set_bits())
    Peers.insert(Graph.Images[I].Units.begin(), Graph.Images[I].Units.end());
  for (UnitId Id : Own)
    Peers.erase(Id);
  M.Peers.assign(Peers.begin(), Peers.end());
  for (const std::vector<unsigned> &Images :
       make_second_range(M.P.UnlistedObjects))
    M.Unlisted += any_of(Images, [&](unsigned I) { return Meets.test(I); });
}

Membership alone(const Launch &Start, const ParseSetup &Parse, Settings Config,
                 std::string Why) {
  Membership M;
  M.P.Config = std::move(Config);
  M.P.Units = {{pathFrom(Start.Directory, Parse.Source),
                Parse.Source,
                Parse.Directory,
                {},
                ""}};
  M.P.Graph = {{{"", {0}}}, {{"", {0}, /*Assumed=*/true}}};
  M.WhyAlone = std::move(Why);
  if (!M.P.Config.Exclude.contains(Parse.Source))
    M.Own = {0};
  return M;
}

} // namespace

Key Membership::commandKey(UnitId Id) const {
  Key Hash = mix(Circumstances, P.Units[Id].Directory);
  for (const std::string &Word : P.Units[Id].Arguments)
    Hash = mix(Hash, Word);
  return Hash;
}

Expected<Membership> findMembership(const Launch &Start,
                                    const ParseSetup &Parse,
                                    StringRef BuildFolder) {
  Expected<Whereabouts> Build = locate(Start, Parse, BuildFolder);
  if (!Build)
    return Build.takeError();
  // An excluded file needs no project, and may be all that a journal has yet.
  Expected<Settings> Nearest =
      findSettings({sys::path::parent_path(Parse.Source).str()});
  if (!Nearest)
    return Nearest.takeError();
  if (Build->Database.empty() || Nearest->Exclude.contains(Parse.Source))
    return alone(Start, Parse, std::move(*Nearest),
                 "no compile_commands.json was found; name the build folder "
                 "with -p or the option odr-tidy.BuildFolder");

  Membership M;
  if (Error Failure = loadProject(Build->Database).moveInto(M.P))
    return Failure;
  M.P.BuildFolder = Build->BuildFolder;
  adoptFlagsOfClangTidy(M.P, Start, Parse);
  M.Own = findUnits(M.P, Parse.Source, Parse.Flags);
  if (M.Own.empty())
    return alone(Start, Parse, std::move(M.P.Config),
                 "it is not in '" + Build->Database + "'");
  M.FromJournal = Build->IsJournal;
  M.CacheFolder = joinPath(Build->BuildFolder, CacheName);
  findPeers(M);
  M.Circumstances = circumstancesOf(M, Start, Parse);
  return M;
}

} // namespace odr
