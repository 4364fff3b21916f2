//===- BuildEvidence.cpp - Evidence from parsing a build's commands -------===//

#include "tool/BuildEvidence.h"
#include "fix/Rescan.h"
#include "project/Paths.h"
#include "report/Display.h"

using namespace llvm;

namespace odr {

Expected<Project> findProject(const Request &R) {
  Expected<std::string> Database =
      R.Build.empty() ? findDatabase(".") : databaseAt(R.Build);
  if (!Database)
    return Database.takeError();
  Expected<Project> P = loadProject(*Database, R.Selection);
  if (!P)
    return P;

  // Taken for a PATH, the build would hide every finding.
  for (StringRef Path : R.Paths) {
    std::string Real = resolvePath("", Path);
    if (Real == *Database ||
        (Real == P->BuildFolder && !isWithin(Real, P->Root)))
      return createStringError("'" + Path + "' is not a source; did you mean " +
                               "'-p " + Path + "'?");
  }
  return P;
}

ScanOptions scanOptions(const Project &P, const Request &R, Console &Out) {
  ScanOptions Options = R.Scanning;
  if (R.NoCache)
    Options.CacheFolder.clear();
  else if (Options.CacheFolder.empty())
    Options.CacheFolder = joinPath(P.BuildFolder, "odr-tidy-cache");
  else
    Options.CacheFolder = resolvePath("", Options.CacheFolder);
  Options.Extract.AssertMacros = P.Config.AssertMacros;
  Options.Progress = [&Out](const ScanProgress &Now) { Out.showProgress(Now); };
  return Options;
}

static std::vector<std::string> omissionsOf(const Project &P) {
  std::vector<std::string> Phrases;
  if (size_t Count = P.PrebuiltLibraries.size())
    Phrases.push_back(std::to_string(Count) + " prebuilt " +
                      (Count == 1 ? "library" : "libraries") +
                      " linked but not checked");
  if (size_t Count = P.UnlistedObjects.size())
    Phrases.push_back(counted(Count, "object") +
                      " linked but not in the compile database");
  if (P.OtherLanguages)
    Phrases.push_back(counted(P.OtherLanguages, "command") +
                      " skipped as not C++");
  if (P.Excluded)
    Phrases.push_back(counted(P.Excluded, "command") + " excluded");
  return Phrases;
}

Error applySettings(const Settings &Config, const Request &R, Evidence &Into) {
  Into.Exclude = Config.Exclude;
  if (!Config.ThirdParty.empty())
    Into.Input.IsThirdParty = [Set = Config.ThirdParty](StringRef Path) {
      return Set.contains(Path);
    };
  Into.Input.Checks = Config.Checks;
  if (Error Failure = applyCheckGlobs(R.Checks, Into.Input.Checks))
    return Failure;
  if (Into.Input.Checks.empty())
    return createStringError("no check is enabled; see --checks, and 'Checks' "
                             "in .odr-tidy");
  return Error::success();
}

BuildEvidence::BuildEvidence(Project Loaded, const Request &R, Console &Out)
    : P(std::move(Loaded)), Scan(P.Units, scanOptions(P, R, Out)) {
  Input.Graph = P.Graph;
  Omissions = omissionsOf(P);
  for (const std::string &Name : P.PrebuiltLibraries)
    Unchecked.push_back({Name, UncheckedCode::Reason::Prebuilt});
  for (const std::string &Path : make_first_range(P.UnlistedObjects))
    Unchecked.push_back(
        {pathFrom(P.Root, Path), UncheckedCode::Reason::NoCommand});
}

Expected<std::unique_ptr<Evidence>> BuildEvidence::gather(const Request &R,
                                                          Console &Out) {
  Expected<Project> Loaded = findProject(R);
  if (!Loaded)
    return Loaded.takeError();
  std::unique_ptr<BuildEvidence> Self(
      new BuildEvidence(std::move(*Loaded), R, Out));
  if (Error Failure = applySettings(Self->P.Config, R, *Self))
    return Failure;
  for (const std::string &Note : Self->P.Notes)
    Out.note(Note);

  if (!Self->P.UnlistedObjects.empty())
    Out.warning("the compile database has no command for '" +
                pathFrom(Self->P.Root, Self->P.UnlistedObjects.begin()->first) +
                "', which the build links; it may be out of date");

  Self->Scan.scan();
  if (R.FillCacheOnly && !Self->Scan.cacheWarning().empty())
    return createStringError(Self->Scan.cacheWarning());
  Self->listUnits();
  return Self;
}

void BuildEvidence::listUnits() {
  Units.clear();
  for (const auto &[U, Result] : zip(P.Units, Scan.results())) {
    if (Result.Status == UnitStatus::Skipped)
      continue;
    StringRef Extent = Result.Status == UnitStatus::Ok ? ""
                       : Result.Status == UnitStatus::Partial
                           ? "analysed only up to an error: "
                           : "not analysed: ";
    Units.push_back({U.Name, U.Source,
                     Extent.empty() ? "" : Extent.str() + Result.Message});
  }
}

// The scanner parses some units again for an answer, and that may fail.
Expected<AnalysisResult> BuildEvidence::analyze() {
  Expected<AnalysisResult> Result = Scan.analyze(Input);
  listUnits();
  return Result;
}

Expected<std::vector<Explanation>> BuildEvidence::explain(StringRef Name) {
  Expected<std::vector<Explanation>> Result = Scan.explain(Input, Name);
  listUnits();
  return Result;
}

FixEnvironment BuildEvidence::fixEnvironment() {
  return rescanning(P, Scan, Input);
}

void BuildEvidence::finish(Console &Out, bool WithStatistics) {
  Out.eraseProgress();
  if (!Scan.cacheWarning().empty())
    Out.warning(Scan.cacheWarning());
  if (WithStatistics)
    Scan.statistics().print(errs());
}

} // namespace odr
