//===- Programs.cpp - From targets and settings to programs ---------------===//

#include "project/Programs.h"
#include "support/FileKind.h"
#include "support/Text.h"
#include "support/TextFile.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace odr {
namespace {

using NodeId = unsigned;
using NodeSet = SetVector<NodeId>;

/// A target, with what it names turned into edges.
struct Node {
  std::string Name;
  std::string Configuration;
  Target::Kind Type = Target::Kind::Executable;
  /// The name of the file that it makes, if any.
  std::string FileName;
  std::vector<unsigned> Entries;
  std::vector<NodeId> Links;
  /// What it would be linked with, if it is a library that nothing links.
  std::vector<NodeId> Companions;
  Words Prebuilt;
  /// Its C++ objects that no entry makes.
  Words Unlisted;
  /// Whether it holds the entries that nothing else claims.
  bool Assumed = false;
};

/// "z" for "/usr/lib/libz.so.1".
std::string libraryName(StringRef Path) {
  std::string Bare = withoutVersion(Path);
  StringRef Name = sys::path::stem(Bare);
  Name.consume_front("lib");
  return Name.str();
}

bool isLanguageRuntime(StringRef Name) {
  return is_contained({"c", "m", "dl", "rt", "pthread", "util", "gcc", "gcc_s",
                       "atomic", "stdc++", "stdc++fs", "c++", "c++abi"},
                      Name);
}

class ProgramFinder {
public:
  explicit ProgramFinder(ArrayRef<Entry> Entries)
      : Entries(Entries), Claimed(Entries.size()) {
    Result.Owners.resize(Entries.size());
  }

  void addTargets(ArrayRef<Target> Built);
  Error addListedSources(const ProgramSetting &Listed);
  void addUnclaimed();
  Error addListedLoads(const ProgramSetting &Listed);
  Expected<Linkage> select(const ProjectOptions &Options);

private:
  void connect(NodeId Id, const Target &T);
  std::optional<NodeId> producerOf(StringRef Path) const;
  bool isUnlisted(StringRef Input) const;
  void claim(NodeId Id, unsigned Position);
  NodeId nodeFor(StringRef Name, StringRef Configuration);
  std::vector<NodeId> named(StringRef Name) const;
  std::string suggestName(StringRef Name) const;

  NodeSet reach(NodeId Start, bool AcrossImages) const;
  std::vector<NodeId> findRoots();
  unsigned imageOf(NodeId Id);

  ArrayRef<Entry> Entries;
  std::vector<bool> Claimed;
  std::vector<Node> Nodes;
  std::map<std::pair<std::string, std::string>, NodeId> ByName;
  StringMap<NodeId> Producers;
  StringMap<SmallVector<unsigned, 1>> ByOutput, BySource;
  /// The file names of the entries that do not name their objects.
  StringSet<> WithoutObject;
  DenseMap<NodeId, unsigned> Images;
  Linkage Result;
};

void ProgramFinder::addTargets(ArrayRef<Target> Built) {
  for (unsigned I = 0; I < Entries.size(); ++I) {
    ByOutput[Entries[I].Output].push_back(I);
    BySource[Entries[I].File].push_back(I);
    if (!isObjectName(Entries[I].Output))
      WithoutObject.insert(sys::path::filename(Entries[I].File));
  }
  for (const Target &T : Built) {
    NodeId Id = Nodes.size();
    Node &N = Nodes.emplace_back();
    N.Name = T.Name;
    N.Configuration = T.Configuration;
    N.Type = T.Type;
    if (!T.Outputs.empty())
      N.FileName = sys::path::filename(T.Outputs.front());
    ByName.try_emplace({T.Name, T.Configuration}, Id);
    for (const std::string &Output : T.Outputs) {
      Producers[Output] = Id;
      // Others link a versioned library through one of its symbolic links.
      Producers.try_emplace(withoutVersion(Output), Id);
    }
  }
  for (NodeId Id = 0; Id < Built.size(); ++Id)
    connect(Id, Built[Id]);
}

std::optional<NodeId> ProgramFinder::producerOf(StringRef Path) const {
  auto Found = Producers.find(Path);
  if (Found == Producers.end())
    Found = Producers.find(withoutVersion(Path));
  if (Found == Producers.end())
    return std::nullopt;
  return Found->second;
}

/// CMake names an object "main.cpp.o", and Meson "src_main.cpp.o".
bool ProgramFinder::isUnlisted(StringRef Input) const {
  StringRef Source = sys::path::stem(Input);
  if (!isObjectName(Input) || ByOutput.contains(Input) ||
      !isCxxSource(fileKind(Source)))
    return false;
  for (; !Source.empty(); Source = Source.split('_').second)
    if (WithoutObject.contains(Source))
      return false;
  return true;
}

void ProgramFinder::connect(NodeId Id, const Target &T) {
  Node &N = Nodes[Id];
  auto Link = [&](StringRef Path) {
    std::optional<NodeId> To = producerOf(Path);
    // A module may link its host, but no executable links another.
    if (To && *To != Id &&
        (Nodes[*To].Type != Target::Kind::Executable ||
         N.Type == Target::Kind::Shared))
      N.Links.push_back(*To);
    return To.has_value();
  };

  for (const std::string &Input : T.Inputs) {
    for (unsigned Position : ByOutput.lookup(Input))
      claim(Id, Position);
    if (isUnlisted(Input))
      N.Unlisted.push_back(Input);
    if (!Link(Input) && libraryKind(Input))
      N.Prebuilt.push_back(libraryName(Input));
  }
  for (StringRef Name : T.Libraries) {
    bool IsFileName = Name.consume_front(":");
    if (none_of(T.LibraryFolders, [&](StringRef Folder) {
          std::string Stem = joinPath(Folder, (IsFileName ? "" : "lib") + Name);
          return Link(Stem + (IsFileName ? "" : ".so")) ||
                 Link(Stem + ".dylib") || Link(Stem + ".a");
        }))
      N.Prebuilt.push_back(IsFileName ? libraryName(Name) : Name.str());
  }
  for (const std::string &Source : T.Sources) {
    for (unsigned Position : BySource.lookup(Source)) {
      const Entry &E = Entries[Position];
      // An entry that does not name its object may be that of any target.
      if ((!isObjectName(E.Output) ||
           (!T.ObjectFolder.empty() && isWithin(T.ObjectFolder, E.Output))) &&
          (T.Configuration.empty() || E.Configuration == T.Configuration))
        claim(Id, Position);
    }
  }
  for (const std::string &Path : T.Prerequisites)
    if (std::optional<NodeId> To = producerOf(Path))
      if (Nodes[*To].Type != Target::Kind::Executable)
        N.Companions.push_back(*To);
}

void ProgramFinder::claim(NodeId Id, unsigned Position) {
  if (Entries[Position].Input != Entry::Kind::Cxx)
    return;
  Nodes[Id].Entries.push_back(Position);
  Claimed[Position] = true;

  // The objects of an object library go straight into other targets.
  StringRef Library = cmakeTargetOf(Entries[Position].Output);
  std::string &Owner = Result.Owners[Position];
  if (Owner.empty())
    Owner = Library.empty() ? Nodes[Id].Name : Library;
}

NodeId ProgramFinder::nodeFor(StringRef Name, StringRef Configuration) {
  auto [Known, IsNew] =
      ByName.try_emplace({Name.str(), Configuration.str()}, Nodes.size());
  if (IsNew) {
    Node &N = Nodes.emplace_back();
    N.Name = Name;
    N.Configuration = Configuration;
  }
  return Known->second;
}

Error ProgramFinder::addListedSources(const ProgramSetting &Listed) {
  if (Listed.Sources.empty())
    return Error::success();
  bool Matched = false;
  for (unsigned I = 0; I < Entries.size(); ++I) {
    if (Listed.Sources.contains(Entries[I].File)) {
      claim(nodeFor(Listed.Name, Entries[I].Configuration), I);
      Matched = true;
    }
  }
  if (!Matched)
    return errorAt(Listed.Where, "the 'Sources' of '" + Listed.Name +
                                     "' match nothing in the compile database");
  // This is no error, since an item may be for another platform.
  for (const std::string &Pattern : Listed.Sources.patterns())
    if (none_of(Entries, [&](const Entry &E) {
          return PathSet::matches(Pattern, E.File);
        }))
      Result.Notes.push_back("'" + Pattern + "', among the 'Sources' of '" +
                             Listed.Name +
                             "', matches nothing in the compile database");
  return Error::success();
}

void ProgramFinder::addUnclaimed() {
  bool HasGraph = is_contained(Claimed, true);
  std::set<StringRef> Unclaimed;
  for (unsigned I = 0; I < Entries.size(); ++I) {
    const Entry &E = Entries[I];
    if (Claimed[I] || E.Input != Entry::Kind::Cxx)
      continue;
    // An object library that nothing links has no link step.
    StringRef Library = Producers.empty() ? "" : cmakeTargetOf(E.Output);
    NodeId Id = nodeFor(Library, E.Configuration);
    claim(Id, I);
    Nodes[Id].Assumed = Library.empty();
    if (Library.empty())
      Unclaimed.insert(E.File);
  }

  if (Unclaimed.empty())
    return;
  if (!HasGraph)
    Result.Notes.emplace_back(
        "found no link graph, so all files are checked as one program");
  else if (Unclaimed.size() == 1)
    Result.Notes.push_back(("'" + *Unclaimed.begin() +
                            "' is in no known program, so it is checked alone")
                               .str());
  else
    Result.Notes.push_back(
        (Twine(Unclaimed.size()) + " files, such as '" + *Unclaimed.begin() +
         "', are in no known program, so they are checked as one more")
            .str());
}

std::vector<NodeId> ProgramFinder::named(StringRef Name) const {
  std::vector<NodeId> Found;
  for (NodeId Id = 0; Id < Nodes.size(); ++Id)
    if (Nodes[Id].Name == Name)
      Found.push_back(Id);
  if (!Found.empty())
    return Found;
  // Meson's "core" is "libcore.so", and CMake's target may have an OUTPUT_NAME.
  for (NodeId Id = 0; Id < Nodes.size(); ++Id) {
    StringRef File = Nodes[Id].FileName;
    if (File == Name || withoutVersion(File) == Name ||
        (libraryKind(File) && libraryName(File) == Name))
      Found.push_back(Id);
  }
  return Found;
}

std::string ProgramFinder::suggestName(StringRef Name) const {
  SetVector<StringRef> Names;
  for (const auto &[Key, Id] : ByName)
    if (!Key.first.empty())
      Names.insert(Key.first);
  if (Names.empty())
    return "; the build has no link graph, so list its programs in .odr-tidy";
  return suggest(Name, Names.getArrayRef());
}

Error ProgramFinder::addListedLoads(const ProgramSetting &Listed) {
  auto Unknown = [&](StringRef Name) {
    return errorAt(Listed.Where,
                   "unknown target '" + Name + "'" + suggestName(Name));
  };
  std::vector<NodeId> Hosts = named(Listed.Name);
  if (Hosts.empty())
    return Unknown(Listed.Name);
  for (const std::string &Name : Listed.Loads) {
    std::vector<NodeId> Modules = named(Name);
    if (Modules.empty())
      return Unknown(Name);
    for (NodeId Host : Hosts)
      for (NodeId Module : Modules)
        if (Nodes[Host].Configuration == Nodes[Module].Configuration)
          Nodes[Host].Links.push_back(Module);
  }
  return Error::success();
}

/// Start comes first in the result.
NodeSet ProgramFinder::reach(NodeId Start, bool AcrossImages) const {
  NodeSet Reached;
  Reached.insert(Start);
  // The command that links an image names every library that goes into it.
  bool WithCompanions = Nodes[Start].Type == Target::Kind::Static;
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Node &N = Nodes[Reached[I]];
    auto Follow = [&](ArrayRef<NodeId> Edges) {
      for (NodeId To : Edges)
        if (AcrossImages || Nodes[To].Type == Target::Kind::Static)
          Reached.insert(To);
    };
    Follow(N.Links);
    if (WithCompanions)
      Follow(N.Companions);
  }
  return Reached;
}

/// The executables, then as few libraries as reach all the rest.
std::vector<NodeId> ProgramFinder::findRoots() {
  std::vector<NodeId> Roots;
  std::vector<bool> Covered(Nodes.size());
  auto AddRoots = [&](function_ref<bool(NodeId)> Qualifies) {
    for (NodeId Id = 0; Id < Nodes.size(); ++Id) {
      if (!Qualifies(Id))
        continue;
      Roots.push_back(Id);
      for (NodeId Reached : reach(Id, /*AcrossImages=*/true))
        Covered[Reached] = true;
    }
  };
  AddRoots(
      [&](NodeId Id) { return Nodes[Id].Type == Target::Kind::Executable; });

  std::vector<bool> Needed(Nodes.size());
  for (NodeId Id = 0; Id < Nodes.size(); ++Id)
    if (!Covered[Id])
      for (NodeId To : concat<NodeId>(Nodes[Id].Links, Nodes[Id].Companions))
        Needed[To] = true;
  AddRoots([&](NodeId Id) { return !Covered[Id] && !Needed[Id]; });
  // What is left lies on a cycle, or is a companion of a library that is
  // linked.
  AddRoots([&](NodeId Id) { return !Covered[Id]; });
  return Roots;
}

unsigned ProgramFinder::imageOf(NodeId Id) {
  auto [Known, IsNew] = Images.try_emplace(Id, Result.Graph.Images.size());
  if (IsNew) {
    Image &New = Result.Graph.Images.emplace_back();
    New.Name = Nodes[Id].Name;
    for (NodeId Part : reach(Id, /*AcrossImages=*/false)) {
      append_range(New.Units, Nodes[Part].Entries);
      for (const std::string &Object : Nodes[Part].Unlisted)
        Result.UnlistedObjects[Object].push_back(Known->second);
    }
  }
  return Known->second;
}

Expected<Linkage> ProgramFinder::select(const ProjectOptions &Options) {
  std::vector<NodeId> Roots;
  if (Options.Programs.empty())
    Roots = findRoots();
  for (const std::string &Name : Options.Programs) {
    std::vector<NodeId> Found = named(Name);
    if (Found.empty())
      return createStringError("unknown program '" + Name + "'" +
                               suggestName(Name));
    append_range(Roots, Found);
  }
  erase_if(Roots, [&](NodeId Id) {
    return !Options.Configuration.empty() && !Nodes[Id].Configuration.empty() &&
           Nodes[Id].Configuration != Options.Configuration;
  });
  llvm::sort(Roots, [&](NodeId A, NodeId B) {
    return std::tie(Nodes[A].Name, Nodes[A].Configuration, A) <
           std::tie(Nodes[B].Name, Nodes[B].Configuration, B);
  });
  Roots.erase(llvm::unique(Roots), Roots.end());

  std::set<std::string> Prebuilt;
  for (NodeId Root : Roots) {
    const Node &N = Nodes[Root];
    Program P{N.Name, {}, N.Assumed};
    if (Options.Configuration.empty() && !N.Configuration.empty() && !N.Assumed)
      P.Name += " (" + N.Configuration + ")";
    for (NodeId Id : reach(Root, /*AcrossImages=*/true)) {
      if (Id == Root || Nodes[Id].Type != Target::Kind::Static)
        P.Images.push_back(imageOf(Id));
      for (const std::string &Name : Nodes[Id].Prebuilt)
        if (!isLanguageRuntime(Name))
          Prebuilt.insert(Name);
    }
    Result.Graph.Programs.push_back(std::move(P));
  }
  std::set<std::string> Names;
  for (NodeId Id = 0; Options.ListsTargets && Id < Nodes.size(); ++Id)
    if (!Nodes[Id].Name.empty() &&
        any_of(reach(Id, /*AcrossImages=*/true),
               [&](NodeId Part) { return !Nodes[Part].Entries.empty(); }))
      Names.insert(Nodes[Id].Name);
  Result.TargetNames.assign(Names.begin(), Names.end());
  Result.PrebuiltLibraries.assign(Prebuilt.begin(), Prebuilt.end());
  return std::move(Result);
}

} // namespace

Expected<Linkage> findPrograms(ArrayRef<Entry> Entries, ArrayRef<Target> Built,
                               ArrayRef<ProgramSetting> Listed,
                               const ProjectOptions &Options) {
  ProgramFinder Finder(Entries);
  Finder.addTargets(Built);
  for (const ProgramSetting &Setting : Listed)
    if (Error Failure = Finder.addListedSources(Setting))
      return Failure;
  Finder.addUnclaimed();
  for (const ProgramSetting &Setting : Listed)
    if (Error Failure = Finder.addListedLoads(Setting))
      return Failure;
  return Finder.select(Options);
}

} // namespace odr
