//===- NinjaTargets.cpp - The link steps among Ninja's edges --------------===//

#include "project/NinjaFile.h"
#include "project/Targets.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace odr {

/// Rules have no fixed names, so go by what goes in and what comes out.
static std::optional<Target::Kind> kindOf(const NinjaEdge &Edge) {
  StringRef Rule = Edge.Rule;
  if (Rule == "phony" || Rule.starts_with("CUSTOM_COMMAND") ||
      Rule.contains("SYMLINK"))
    return std::nullopt;
  if (!Rule.contains("_LINKER") && none_of(Edge.Inputs, isObjectName))
    return std::nullopt;
  if (Rule.contains("STATIC_LI") || isObjectName(Edge.Outputs.front()))
    return Target::Kind::Static;
  if (Rule.contains("_LIBRARY_LINKER"))
    return Target::Kind::Shared;
  return libraryKind(Edge.Outputs.front()).value_or(Target::Kind::Executable);
}

static Target readTarget(const NinjaEdge &Edge, Target::Kind Type,
                         StringRef Folder, PathResolver &Paths) {
  Target T;
  T.Type = Type;
  T.Name = cmakeTargetOf(StringRef(Edge.Variable("OBJECT_DIR")).trim('"'));
  if (T.Name.empty())
    T.Name = withoutVersion(Edge.Outputs.front());

  auto Add = [&](Words &Into, const Words &Files) {
    for (const std::string &File : Files)
      Into.push_back(Paths.file(Folder, File));
  };
  Add(T.Outputs, Edge.Outputs);
  Add(T.Outputs, Edge.ImplicitOutputs);
  Add(T.Inputs, Edge.Inputs);
  if (Type == Target::Kind::Static) {
    Add(T.Prerequisites, Edge.OrderOnlyInputs);
    return T;
  }

  // Only the command names -l libraries, and for Meson the shared ones. The
  // steps before and after the link may name any file.
  Add(T.Inputs, Edge.ImplicitInputs);
  for (const Words &Command : splitCommands(Edge.Variable("command")))
    if (is_contained(Command, "-o"))
      addLinkArguments(T, Command, Folder, Paths);
  for (const Words &Line : splitCommands(Edge.Variable("rspfile_content")))
    addLinkArguments(T, Line, Folder, Paths);
  return T;
}

/// Ninja Multi-Config has a manifest for each configuration.
static std::map<std::string, std::string> findManifests(StringRef Folder) {
  std::map<std::string, std::string> Manifests;
  std::error_code Failure;
  if (sys::fs::exists(joinPath(Folder, "CMakeFiles/common.ninja"))) {
    for (sys::fs::directory_iterator It(Folder, Failure), End;
         !Failure && It != End; It.increment(Failure)) {
      StringRef Name = sys::path::filename(It->path());
      if (Name.consume_front("build-") && Name.consume_back(".ninja"))
        Manifests[Name.str()] = It->path();
    }
  }
  if (Manifests.empty() && sys::fs::exists(joinPath(Folder, "build.ninja")))
    Manifests[""] = "build.ninja";
  return Manifests;
}

Expected<Targets> readNinjaTargets(StringRef Folder, PathResolver &Paths) {
  Targets Result;
  StringSet<> Seen;
  StringMap<std::string> SourceOf;
  for (const auto &Manifest : findManifests(Folder)) {
    auto Visit = [&](const NinjaEdge &Edge) {
      std::optional<Target::Kind> Type = kindOf(Edge);
      if (!Type && !Edge.Inputs.empty() && isObjectName(Edge.Outputs.front()))
        SourceOf[Paths.file(Folder, Edge.Outputs.front())] =
            Paths.file(Folder, Edge.Inputs.front());
      if (!Type || !Seen.insert(Edge.Outputs.front()).second)
        return;
      Target &T = Result.emplace_back(readTarget(Edge, *Type, Folder, Paths));
      // A manifest may also have the edges of other configurations.
      if (!Manifest.first.empty())
        T.Configuration = Edge.Variable("CONFIG");
      if (T.Configuration.empty())
        T.Configuration = Manifest.first;
    };
    if (Error Failure = readNinjaFile(Folder, Manifest.second, Visit))
      return Failure;
  }

  for (Target &T : Result)
    for (const std::string &Input : T.Inputs)
      if (auto Source = SourceOf.find(Input); Source != SourceOf.end())
        T.Sources.push_back(Source->second);
  return Result;
}

} // namespace odr
