//===- Scanner.cpp - Summaries for all the units of a project -------------===//

#include "scan/Scanner.h"
#include "scan/Runner.h"
#include <deque>
#include <set>

using namespace llvm;

namespace odr {

std::string CompileError::str() const {
  if (Path.empty())
    return Text;
  return (Path + ":" + Twine(Line) + ":" + Twine(Column) + ": " + Text).str();
}

class Scanner::Implementation {
public:
  Implementation(const Project &P, ScanOptions Options, Overlays Edits)
      : P(P), Units(P.Units), Results(Units.size()),
        Tasks(std::move(Options), P.Config.AssertMacros, std::move(Edits)) {}

  void summarize(ArrayRef<UnitId> Wanted, Runner::Purpose Why) {
    std::vector<Task> List;
    List.reserve(Wanted.size());
    for (UnitId Id : Wanted)
      List.push_back({&Units[Id]});
    std::vector<UnitResult> Fresh = Tasks.run(std::move(List), Why);
    for (auto [Id, Result] : zip(Wanted, Fresh))
      Results[Id] = std::move(Result);
    if (std::vector<UnitId> Doubted = unconfirmedErrors(); !Doubted.empty())
      return summarize(Doubted, Runner::Purpose::Confirm);

    ScanStatistics &S = Tasks.Statistics;
    S.Summaries = S.SummaryBytes = S.LargestSummaryBytes = 0;
    for (const UnitResult &R : Results) {
      S.Summaries += !R.Bytes.empty();
      S.SummaryBytes += R.Bytes.size();
      S.LargestSummaryBytes =
          std::max<uint64_t>(S.LargestSummaryBytes, R.Bytes.size());
    }
  }

  /// Sharing could be the cause of an error, so each must also be seen in a
  /// plain parse. Returns the units to parse for that.
  std::vector<UnitId> unconfirmedErrors() const {
    std::set<std::pair<StringRef, unsigned>> Seen;
    std::vector<UnitId> Doubted;
    for (bool Shared : {false, true})
      for (auto [Id, Result] : enumerate(Results)) {
        if (Result.Shared != Shared)
          continue;
        size_t Before = Seen.size();
        for (const CompileError &Error : Result.BodyErrors)
          Seen.emplace(Error.Path, Error.Line);
        if (Shared && Seen.size() > Before)
          Doubted.push_back(Id);
      }
    return Doubted;
  }

  void probe(MutableArrayRef<Probe> Probes) {
    // A deque, since tasks point into it.
    std::deque<Probe> Open;
    std::vector<std::vector<Question *>> Asked;
    std::vector<Task> List;
    for (Probe &P : Probes) {
      Probe Narrowed = {P.Unit, P.Headers, P.Declarer, {}, P.Declarations};
      std::vector<Question *> Undecided;
      for (Question &Q : P.Questions)
        if (Q.Answer == ProbeAnswer::Undecided) {
          Narrowed.Questions.push_back(Q);
          Undecided.push_back(&Q);
        }
      if (Undecided.empty())
        continue;
      Asked.push_back(std::move(Undecided));
      List.push_back({&Units[P.Unit], &Open.emplace_back(std::move(Narrowed)),
                      &Units[P.Declarer]});
    }

    // Each round of analysis asks again, and there may be no cache.
    std::vector<Task> New;
    for (const Task &T : List)
      if (Answers.try_emplace(identity(T)).second)
        New.push_back(T);
    std::vector<UnitResult> Fresh = Tasks.run(New, Runner::Purpose::Probe);
    for (auto [T, Result] : zip_equal(New, Fresh))
      Answers[identity(T)] = std::move(Result.Bytes);

    for (auto [Questions, T] : zip_equal(Asked, List))
      for (auto [Q, Answer] : zip(Questions, Answers[identity(T)]))
        Q->Answer = ProbeAnswer(Answer);
  }

  const Project &P;
  ArrayRef<Unit> Units;
  std::vector<UnitResult> Results;
  /// The answers of the probes so far. Empty for one that failed.
  std::map<Key, std::string> Answers;
  Runner Tasks;
};

Scanner::Scanner(const Project &P, ScanOptions Options)
    : Scanner(std::make_unique<Implementation>(P, std::move(Options),
                                               Overlays())) {}
Scanner::Scanner(std::unique_ptr<Implementation> Self)
    : Self(std::move(Self)) {}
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

bool Scanner::confirm(ArrayRef<UnitId> Units) {
  assert(is_sorted(Units) && "the order of the parses must be repeatable");
  std::vector<UnitId> Shared;
  copy_if(Units, std::back_inserter(Shared),
          [&](UnitId Id) { return Self->Results[Id].Shared; });
  if (Shared.empty())
    return false;
  Self->summarize(Shared, Runner::Purpose::Confirm);
  assert(none_of(Shared, [&](UnitId Id) { return Self->Results[Id].Shared; }) &&
         "confirming must come to an end");
  return true;
}

Scanner Scanner::withEdits(Overlays Files, ArrayRef<UnitId> Affected) const {
  ScanOptions Options = Self->Tasks.Options;
  Options.Progress = nullptr;
  Scanner Edited(std::make_unique<Implementation>(Self->P, std::move(Options),
                                                  std::move(Files)));
  Edited.Self->Results = Self->Results;
  Edited.Self->summarize(Affected, Runner::Purpose::Summarize);
  return Edited;
}

ScanStatistics &Scanner::statistics() { return Self->Tasks.Statistics; }

StringRef Scanner::cacheWarning() const { return Self->Tasks.CacheWarning; }

} // namespace odr
