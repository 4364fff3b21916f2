//===- Linked.cpp - What a set of binaries says there is to check ---------===//

#include "linked/Linked.h"
#include "linked/Loader.h"
#include "linked/SourceFinder.h"
#include "project/BuildFolder.h"
#include "summary/Encoding.h"
#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace odr {
namespace {

class LinkedReader {
public:
  explicit LinkedReader(const Project *Build) : Build(Build) {}

  Expected<LinkedPrograms> run(ArrayRef<std::string> Paths);

private:
  using Id = Loader::Id;
  using Process = Loader::Process;

  /// Until nameUnits(), its name is that of its file as the compiler spelled
  /// it.
  struct Draft : LinkedUnit {
    /// The binaries that hold it.
    std::set<Id> Holders;
  };

  const Loader::File &file(Id Number) const { return Binaries.files()[Number]; }
  std::string nameOf(Id Number) const;
  Error readNamed(ArrayRef<std::string> Paths);
  Error findProcesses();
  Error readUnits();
  std::string sourceRoot() const;
  void joinLoadedModules();
  void nameUnits(StringRef Root);
  void makeGraph();

  const Project *Build;
  Loader Binaries;
  /// Sorted by real path, so that the order of the arguments does not matter.
  std::vector<Id> Named;
  std::vector<Process> Processes;
  std::vector<Draft> Drafts;
  LinkedPrograms Result;
};

/// The file name, unless another binary has it too.
std::string LinkedReader::nameOf(Id Number) const {
  StringRef Name = filename(file(Number).Path);
  bool Shared =
      count_if(Binaries.files(), [&](const Loader::File &Other) {
        return filename(Other.Path) == Name && !Other.Summaries.empty();
      }) > 1;
  return Shared ? pathFrom(resolvePath("", "."), file(Number).RealPath)
                : Name.str();
}

Error LinkedReader::readNamed(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths) {
    Expected<Id> Added = Binaries.add(Path);
    if (!Added)
      return Added.takeError();
    if (file(*Added).Summaries.empty())
      return createStringError(
          "'" + Path +
          "' has no summaries; compile its C++ sources with clang++ " +
          Twine(LLVM_VERSION_MAJOR) +
          " and -fplugin=libodr-tidy-plugin.so, and check it before it is "
          "stripped");
    Named.push_back(*Added);
  }
  sort(Named, [&](Id A, Id B) { return file(A).RealPath < file(B).RealPath; });
  Named.erase(unique(Named), Named.end());
  return Error::success();
}

Error LinkedReader::findProcesses() {
  std::vector<Process> Candidates;
  Process Unlinked;
  for (Id Number : Named) {
    if (file(Number).Kind == Binary::Role::Unlinked)
      Unlinked.Loaded.push_back(Unlinked.Main = Number);
    else if (Error Failure =
                 Binaries.load(Number).moveInto(Candidates.emplace_back()))
      return Failure;
  }

  // Of two libraries that load each other, the first stands for both.
  auto IsLoadedByAnother = [&](const Process &P) {
    return any_of(Candidates, [&](const Process &Other) {
      return &Other != &P && is_contained(Other.Loaded, P.Main) &&
             (&Other < &P || !is_contained(P.Loaded, Other.Main));
    });
  };
  for (const Process &P : Candidates) {
    if (IsLoadedByAnother(P))
      continue;
    if (!Unlinked.Loaded.empty() &&
        file(P.Main).Kind == Binary::Role::SharedLibrary)
      Unlinked.absorb(P);
    else
      Processes.push_back(P);
  }
  if (!Unlinked.Loaded.empty())
    Processes.push_back(std::move(Unlinked));
  return Error::success();
}

Error LinkedReader::readUnits() {
  std::set<Id> Used;
  for (const Process &P : Processes)
    Used.insert(P.Loaded.begin(), P.Loaded.end());
  Words Folders = {resolvePath("", ".")};
  for (Id Number : Used)
    if (!file(Number).Summaries.empty())
      Folders.push_back(parent_path(file(Number).RealPath).str());
  if (Build) {
    Folders.push_back(Build->Root);
    for (const Unit &U : Build->Units)
      Folders.push_back(U.Directory);
  }
  SourceFinder Finder(Folders);

  DenseMap<StringRef, size_t> Known;
  std::set<std::string> BareSources;
  for (Id Number : Used) {
    const Loader::File &File = file(Number);
    if (File.Summaries.empty()) {
      if (!File.System)
        Result.BareLibraries.push_back(File.Path);
      continue;
    }
    StringSet<> Summarized;
    for (StringRef Bytes : File.Summaries) {
      auto [Entry, New] = Known.try_emplace(Bytes, Drafts.size());
      if (New) {
        Expected<Summary> S = decode(Bytes);
        if (!S || S->Files.size() < 2)
          return createStringError(
              "cannot read '" + File.Path + "': " +
              (S ? "a summary names no file" : toString(S.takeError())));
        std::string Spelled = filename(S->Files[1].Path).str();
        Finder.resolve(*S);
        Drafts.push_back(
            {{Spelled, S->Files[1].Path, encode(*S), S->Partial}, {}});
      }
      Drafts[Entry->second].Holders.insert(Number);
      Summarized.insert(Drafts[Entry->second].Name);
    }
    for (const std::string &Source : File.Sources)
      if (!Summarized.contains(Source))
        BareSources.insert(Source);
  }
  Result.EditedFiles = Finder.edited();
  Result.BareSources.assign(BareSources.begin(), BareSources.end());
  return Error::success();
}

/// Asks what a run with -p asks, so that units get the same names.
std::string LinkedReader::sourceRoot() const {
  std::vector<Entry> Entries(Drafts.size());
  for (auto [E, D] : zip(Entries, Drafts))
    E.File = D.Source;
  StringRef Beside = parent_path(file(Named.front()).RealPath);
  for (StringRef Folder = Beside; !Folder.empty(); Folder = parent_path(Folder))
    for (StringRef Mark : {"CMakeCache.txt", "meson-info"})
      if (sys::fs::exists(joinPath(Folder, Mark)))
        if (std::string Root = findRoot(Entries, Folder.str());
            any_of(Entries, [&](const Entry &E) {
              // Sources that merely lie in a build folder are not that
              // project's.
              return isWithin(Root, E.File) &&
                     (Root == Folder || !isWithin(Folder, E.File));
            }))
          return Root;
  std::string Here = resolvePath("", ".");
  bool AllHere = Here.size() > 1 && all_of(Entries, [&](const Entry &E) {
                   return isWithin(Here, E.File);
                 });
  return findRoot(Entries, AllHere ? Here : Beside.str());
}

/// The settings say which programs open which libraries at run time.
void LinkedReader::joinLoadedModules() {
  auto IsCalled = [&](const Process &P, StringRef Name) {
    const Loader::File &Main = file(P.Main);
    return Main.Kind != Binary::Role::Unlinked &&
           (targetName(Main) == Name || filename(Main.Path) == Name);
  };
  std::set<Id> Joined;
  for (const ProgramSetting &Listed : Result.Config.Programs)
    for (Process &Host : Processes)
      for (const Process &Module : Processes)
        if (&Host != &Module && IsCalled(Host, Listed.Name) &&
            !Joined.count(Host.Main) &&
            any_of(Listed.Loads,
                   [&](StringRef Name) { return IsCalled(Module, Name); })) {
          Host.absorb(Module);
          Joined.insert(Module.Main);
        }
  erase_if(Processes, [&](const Process &P) { return Joined.count(P.Main); });
}

/// Says no more in a name than it takes to tell the units of a source apart.
void LinkedReader::nameUnits(StringRef Root) {
  auto OwnerOf = [&](const Draft &D) {
    std::set<std::string> Owners;
    for (Id Holder : D.Holders)
      Owners.insert(targetName(file(Holder)));
    return *Owners.begin();
  };
  sort(Drafts, [](const Draft &A, const Draft &B) {
    return std::tie(A.Source, A.Bytes) < std::tie(B.Source, B.Bytes);
  });
  StringMap<std::set<std::string>> Owners;
  for (const Draft &D : Drafts)
    Owners[D.Source].insert(OwnerOf(D));
  StringMap<unsigned> Uses, Given;
  for (Draft &D : Drafts) {
    D.Name = pathFrom(Root, D.Source);
    if (Owners[D.Source].size() > 1)
      D.Name += " (" + OwnerOf(D) + ")";
    ++Uses[D.Name];
  }
  for (Draft &D : Drafts)
    if (Uses[D.Name] > 1)
      D.Name += " (object " + utostr(++Given[D.Name]) + ")";
  sort(Drafts, [](const Draft &A, const Draft &B) { return A.Name < B.Name; });
}

void LinkedReader::makeGraph() {
  std::map<Id, std::vector<UnitId>> UnitsOf;
  for (Draft &D : Drafts) {
    for (Id Holder : D.Holders)
      UnitsOf[Holder].push_back(Result.Units.size());
    Result.Units.push_back(std::move(static_cast<LinkedUnit &>(D)));
  }

  LinkGraph &Graph = Result.Graph;
  std::map<Id, unsigned> ImageOf;
  for (const Process &P : Processes) {
    Id Main = P.Main;
    bool Assumed = file(Main).Kind == Binary::Role::Unlinked;
    std::set<unsigned> Images;
    for (Id Member : P.Loaded) {
      if (!UnitsOf.count(Member))
        continue;
      // Objects and archives are taken to be linked into one image.
      Id Whole = file(Member).Kind == Binary::Role::Unlinked ? Main : Member;
      auto [Entry, New] = ImageOf.try_emplace(Whole, Graph.Images.size());
      if (New)
        Graph.Images.push_back({nameOf(Whole), {}});
      append_range(Graph.Images[Entry->second].Units, UnitsOf[Member]);
      Images.insert(Entry->second);
    }
    if (!Images.empty())
      Graph.Programs.push_back({Assumed ? "" : nameOf(Main),
                                {Images.begin(), Images.end()},
                                Assumed});
  }
  for (Image &I : Graph.Images) {
    sort(I.Units);
    I.Units.erase(unique(I.Units), I.Units.end());
  }
}

Expected<LinkedPrograms> LinkedReader::run(ArrayRef<std::string> Paths) {
  if (Error Failure = readNamed(Paths))
    return Failure;
  if (Error Failure = findProcesses())
    return Failure;
  if (Error Failure = readUnits())
    return Failure;

  std::string Root = Build ? Build->Root : sourceRoot();
  if (Build)
    Result.Config = Build->Config;
  else if (Error Failure =
               findSettings({Root,
                             parent_path(file(Named.front()).RealPath).str(),
                             resolvePath("", ".")})
                   .moveInto(Result.Config))
    return Failure;

  size_t Before = Drafts.size();
  erase_if(Drafts, [&](const Draft &D) {
    return Result.Config.Exclude.contains(D.Source);
  });
  Result.Excluded = Before - Drafts.size();
  if (Drafts.empty())
    return errorAt(Result.Config.Path, "'Exclude' leaves no source to check");

  joinLoadedModules();
  nameUnits(Root);
  makeGraph();
  std::map<std::string, Id> Missing;
  for (const Process &P : Processes)
    Missing.insert(P.Missing.begin(), P.Missing.end());
  for (const auto &[Library, Client] : Missing)
    Result.MissingLibraries.emplace_back(Library, nameOf(Client));
  return std::move(Result);
}

} // namespace

Expected<LinkedPrograms> loadLinked(ArrayRef<std::string> Files,
                                    const Project *Build) {
  return LinkedReader(Build).run(Files);
}

} // namespace odr
