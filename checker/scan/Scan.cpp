//===- Scan.cpp - Summaries for all the units of a project ----------------===//

#include "scan/Scan.h"
#include "scan/Runner.h"

using namespace llvm;

namespace odr {

class Scanner::Implementation {
public:
  Implementation(ArrayRef<Unit> Units, ScanOptions Options, Overlays Edits)
      : Units(Units), Results(Units.size()),
        Tasks(std::move(Options), std::move(Edits)) {}

  void summarize(ArrayRef<UnitId> Wanted, Runner::Purpose Why) {
    std::vector<Task> List;
    List.reserve(Wanted.size());
    for (UnitId Id : Wanted)
      List.push_back({&Units[Id]});
    std::vector<UnitResult> Fresh = Tasks.run(std::move(List), Why);
    for (auto [Id, Result] : zip(Wanted, Fresh))
      Results[Id] = std::move(Result);

    ScanStatistics &S = Tasks.Statistics;
    S.Summaries = S.SummaryBytes = S.LargestSummaryBytes = 0;
    for (const UnitResult &R : Results) {
      S.Summaries += !R.Bytes.empty();
      S.SummaryBytes += R.Bytes.size();
      S.LargestSummaryBytes =
          std::max<uint64_t>(S.LargestSummaryBytes, R.Bytes.size());
    }
  }

  void probe(MutableArrayRef<Probe> Probes) {
    std::vector<Task> List;
    List.reserve(Probes.size());
    for (const Probe &P : Probes)
      List.push_back({&Units[P.Unit], &P, &Units[P.Donor]});

    // Each round of analysis asks again, and there may be no cache.
    std::vector<Task> New;
    for (const Task &T : List)
      if (Answers.try_emplace(identity(T)).second)
        New.push_back(T);
    std::vector<UnitResult> Fresh = Tasks.run(New, Runner::Purpose::Probe);
    for (auto [T, Result] : zip(New, Fresh))
      Answers[identity(T)] = std::move(Result.Bytes);

    for (auto [P, T] : zip(Probes, List))
      for (auto [Q, Answer] : zip(P.Questions, Answers[identity(T)]))
        Q.Answer = Verdict(Answer);
  }

  /// Repeats Analyse until the units that ShapedBy finds in its result all have
  /// summaries from plain parses.
  template <class Function, class Sources>
  auto settle(AnalysisInput &Input, Function Analyse, Sources ShapedBy) {
    for (;;) {
      Input.Units.clear();
      for (auto [U, Result] : zip(Units, Results))
        Input.Units.push_back({U.Name, Result.Bytes});
      Input.RunProbes = [this](MutableArrayRef<Probe> Probes) {
        Tasks.Statistics.Analysed.Seconds += cpuSeconds();
        probe(Probes);
        Tasks.Statistics.Analysed.Seconds -= cpuSeconds();
      };
      Tasks.Statistics.Analysed.Seconds -= cpuSeconds();
      auto Result = Analyse();
      Tasks.Statistics.Analysed.Seconds += cpuSeconds();
      ++Tasks.Statistics.Analysed.Count;
      if (!Result)
        return Result;

      std::vector<UnitId> Doubtful = ShapedBy(*Result);
      erase_if(Doubtful, [&](UnitId Id) { return !Results[Id].Shared; });
      if (Doubtful.empty())
        return Result;
      sort(Doubtful);
      Doubtful.erase(unique(Doubtful), Doubtful.end());
      summarize(Doubtful, Runner::Purpose::Confirm);
    }
  }

  ArrayRef<Unit> Units;
  std::vector<UnitResult> Results;
  /// The verdicts of the probes so far. Empty for one that failed.
  std::map<Key, std::string> Answers;
  Runner Tasks;
};

Scanner::Scanner(ArrayRef<Unit> Units, ScanOptions Options)
    : Self(std::make_unique<Implementation>(Units, std::move(Options),
                                            Overlays())) {}

Scanner::Scanner(Scanner &&) noexcept = default;
Scanner::~Scanner() = default;

void Scanner::scan() {
  const ScanOptions &Options = Self->Tasks.Options;
  std::vector<UnitId> Wanted;
  for (UnitId Id = 0; Id < Self->Units.size(); ++Id)
    if (Id % Options.Shards == Options.Shard)
      Wanted.push_back(Id);
  Self->summarize(Wanted, Runner::Purpose::Summarize);
}

ArrayRef<UnitResult> Scanner::results() const { return Self->Results; }

void Scanner::probe(MutableArrayRef<Probe> Probes) { Self->probe(Probes); }

Expected<AnalysisResult> Scanner::analyze(AnalysisInput &Input) {
  return Self->settle(
      Input, [&] { return odr::analyze(Input); },
      [](const AnalysisResult &Result) { return Result.Consulted; });
}

Expected<std::vector<Explanation>> Scanner::explain(AnalysisInput &Input,
                                                    StringRef Name) {
  return Self->settle(
      Input, [&] { return odr::explain(Input, Name); },
      [](ArrayRef<Explanation> Explanations) {
        std::vector<UnitId> Quoted;
        for (const Explanation &E : Explanations)
          for (const View &V : E.Views)
            append_range(Quoted, ArrayRef(V.Units).take_front());
        return Quoted;
      });
}

Scanner Scanner::withEdits(Overlays Files, ArrayRef<UnitId> Affected) const {
  ScanOptions Options = Self->Tasks.Options;
  Options.Progress = nullptr;
  Scanner Edited({}, {});
  Edited.Self = std::make_unique<Implementation>(
      Self->Units, std::move(Options), std::move(Files));
  Edited.Self->Results = Self->Results;
  Edited.Self->summarize(Affected, Runner::Purpose::Summarize);
  return Edited;
}

const ScanStatistics &Scanner::statistics() const {
  return Self->Tasks.Statistics;
}

StringRef Scanner::cacheWarning() const { return Self->Tasks.CacheWarning; }

} // namespace odr
