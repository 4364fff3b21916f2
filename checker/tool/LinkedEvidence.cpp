//===- LinkedEvidence.cpp - Evidence from binaries built with the plugin --===//

#include "tool/LinkedEvidence.h"
#include "project/Paths.h"
#include "report/Display.h"
#include "tool/BuildEvidence.h"

using namespace llvm;

namespace odr {

Expected<std::unique_ptr<Evidence>> LinkedEvidence::gather(const Request &R,
                                                           Console &Out) {
  std::unique_ptr<LinkedEvidence> Self(new LinkedEvidence);
  if (!R.Build.empty()) {
    if (Error Failure = findProject(R).moveInto(Self->Build))
      return Failure;
    Self->Scan.emplace(Self->Build->Units, scanOptions(*Self->Build, R, Out));
    Self->Input.RunProbes = [This = Self.get()](MutableArrayRef<Probe> Probes) {
      This->probe(Probes);
    };
  }
  if (Error Failure =
          loadLinked(R.Binaries, Self->Build ? &*Self->Build : nullptr)
              .moveInto(Self->Linked))
    return Failure;
  if (Error Failure = applySettings(Self->Linked.Config, R, *Self))
    return Failure;
  Self->listUnits();
  return Self;
}

void LinkedEvidence::listUnits() {
  Input.Graph = Linked.Graph;
  for (const LinkedUnit &U : Linked.Units) {
    Input.Units.push_back({U.Name, U.Bytes});
    Units.push_back({U.Name, U.Source,
                     U.Failed ? "not analysed: the plugin failed on it, and "
                                "the compiler's warning says why"
                              : ""});
  }
  for (const auto &[Library, Client] : Linked.MissingLibraries)
    Units.push_back({Library, Library,
                     "not analysed: '" + Client +
                         "' needs this library, but it was not found; name it "
                         "too, or set LD_LIBRARY_PATH"});

  for (const std::string &Name :
       concat<const std::string>(Linked.BareLibraries, Linked.BareSources))
    Unchecked.push_back({Name, UncheckedCode::Reason::NoSummary});
  if (size_t Count = Linked.BareLibraries.size())
    Omissions.push_back(std::to_string(Count) +
                        (Count == 1 ? " library" : " libraries") +
                        " built without the plugin");
  if (size_t Count = Linked.BareSources.size())
    Omissions.push_back(counted(Count, "source") + " built without the plugin");
  if (Linked.Excluded)
    Omissions.push_back(counted(Linked.Excluded, "unit") + " excluded");
}

/// An object does not say which command made it. If its source has several, all
/// are asked, and an answer counts only if they agree.
void LinkedEvidence::probe(MutableArrayRef<Probe> Probes) {
  StringMap<std::vector<UnitId>> BySource;
  for (auto [Id, U] : enumerate(Build->Units))
    BySource[U.Source].push_back(Id);
  auto CommandsOf = [&](UnitId Id) {
    const LinkedUnit &U = Linked.Units[Id];
    std::vector<UnitId> Commands = BySource.lookup(U.Source);
    for (UnitId Command : Commands)
      if (Build->Units[Command].Name == U.Name)
        return std::vector{Command};
    return Commands;
  };

  std::vector<Probe> Asked;
  std::vector<Probe *> Askers;
  for (Probe &P : Probes) {
    std::vector<UnitId> Donors = CommandsOf(P.Donor);
    for (UnitId Command : CommandsOf(P.Unit)) {
      Asked.push_back({Command, P.Headers,
                       Donors.empty() ? Command : Donors.front(), P.Questions,
                       P.Declarations});
      Askers.push_back(&P);
    }
  }
  Scan->probe(Asked);
  for (size_t I = 0; I < Asked.size(); ++I) {
    bool IsFirst = I == 0 || Askers[I - 1] != Askers[I];
    for (auto [Q, Reply] : zip(Askers[I]->Questions, Asked[I].Questions))
      Q.Answer = IsFirst || Q.Answer == Reply.Answer ? Reply.Answer
                                                     : Verdict::Undecided;
  }
}

Expected<AnalysisResult> LinkedEvidence::analyze() {
  return odr::analyze(Input);
}

Expected<std::vector<Explanation>> LinkedEvidence::explain(StringRef Name) {
  return odr::explain(Input, Name);
}

void LinkedEvidence::finish(Console &Out, bool WithStatistics) {
  Out.eraseProgress();
  if (Scan && !Scan->cacheWarning().empty())
    Out.warning(Scan->cacheWarning());
  if (!Linked.EditedFiles.empty())
    Out.warning(
        "'" + relativeTo(*Linked.EditedFiles.begin(), resolvePath("", ".")) +
        "'" +
        (Linked.EditedFiles.size() > 1
             ? " and " + counted(Linked.EditedFiles.size() - 1, "other file")
             : "") +
        " changed after being compiled, so snippets, NOLINT and probes may not "
        "fit the binary");
  // A stripped library looks like any other that has no summaries.
  for (const UncheckedCode &Code : ArrayRef(Unchecked).take_front(
           WithStatistics ? SIZE_MAX : Linked.BareLibraries.size()))
    Out.note("'" + Code.Name + "' " + Code.explanation());
  if (Scan && WithStatistics)
    Scan->statistics().print(errs());
}

} // namespace odr
