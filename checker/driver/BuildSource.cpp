//===- BuildSource.cpp - Summaries from parsing the commands of a build ---===//

#include "driver/BuildSource.h"
#include "support/Paths.h"
#include "support/Text.h"

using namespace llvm;

namespace odr {

BuildSource::BuildSource(const Project &P, ScanOptions Options)
    : P(P), Scan(P, std::move(Options)) {
  Scan.scan();
}

std::vector<SummarizedUnit> BuildSource::units() const {
  std::vector<SummarizedUnit> Units;
  Units.reserve(P.Units.size());
  for (const auto &[U, Result] : zip_equal(P.Units, Scan.results()))
    Units.push_back({U.Name, Result.Bytes});
  return Units;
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

Coverage BuildSource::coverage() const {
  Coverage Covered;
  for (const auto &[U, Result] : zip(P.Units, Scan.results())) {
    if (Result.Status == UnitStatus::Skipped)
      continue;
    StringRef Extent = Result.Status == UnitStatus::Ok ? ""
                       : Result.Status == UnitStatus::Partial
                           ? "analysed only up to an error: "
                           : "not analysed: ";
    Covered.Units.push_back(
        {U.Name, U.Source,
         Extent.empty() ? "" : Extent.str() + Result.Message});
  }
  for (const std::string &Name : P.PrebuiltLibraries)
    Covered.Unchecked.push_back({Name, UncheckedCode::Reason::Prebuilt});
  for (const std::string &Path : make_first_range(P.UnlistedObjects))
    Covered.Unchecked.push_back(
        {pathFrom(P.Root, Path), UncheckedCode::Reason::NoCommand});
  Covered.Omissions = omissionsOf(P);
  if (!cacheWarning().empty())
    Covered.Warnings.push_back(cacheWarning().str());
  return Covered;
}

std::optional<FixEnvironment> BuildSource::fixEnvironment() const {
  FixEnvironment Result;
  Result.BuildFolder = P.BuildFolder;
  Result.SourceFolder = P.Root;
  Result.FoldersOf = [this](UnitId Id) {
    return includeFolders(P.Units[Id].Arguments, P.Units[Id].Directory);
  };
  return Result;
}

std::unique_ptr<SummarySource>
BuildSource::withEdits(const EditedFiles &Files, ArrayRef<UnitId> Affected,
                       std::vector<Trial::Failure> &Failures) const {
  Scanner Edited = Scan.withEdits(Files, Affected);
  for (UnitId Id : Affected)
    if (const UnitResult &R = Edited.results()[Id]; R.Status != UnitStatus::Ok)
      Failures.push_back({Id, R.Message});
  return std::unique_ptr<SummarySource>(new BuildSource(P, std::move(Edited)));
}

} // namespace odr
