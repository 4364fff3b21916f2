//===- Plan.cpp - Which units share which prefixes ------------------------===//
//
// The search is greedy. Among the units of a node, it finds the group that
// saves the most bytes of parsing by going on together, makes that a child, and
// repeats with the rest.
//
//===----------------------------------------------------------------------===//

#include "scan/prefix/Plan.h"
#include "scan/Frontend.h"
#include <bitset>
#include <queue>

using namespace llvm;

namespace odr {
namespace {

using HeaderSet = std::bitset<MaxHoistableHeaders>;
using Group = std::vector<size_t>;

/// Costs, as the bytes of headers that take as long to parse.
constexpr int64_t ConfigureBytes = 20'000;
constexpr int64_t NodeBytes = 100'000;

/// How far the ancestors of a node have come.
struct Position {
  bool Configured = false;
  size_t Includes = 0;
  HeaderSet Loaded;
};

struct Tree {
  PlanNode Node;
  std::vector<Tree> Children;
  /// Of its heaviest leaf.
  uint64_t Weight = 0;
};

class Planner {
public:
  explicit Planner(ArrayRef<IncludeSurvey> Surveys)
      : Surveys(Surveys), Headers(Surveys.size()), Taken(Surveys.size()) {
    for (size_t I = 0; I < Surveys.size(); ++I)
      for (const IncludeSurvey::Header &H : Surveys[I].Headers)
        Headers[I].set(H.Id);
  }

  Plan run() {
    for (const IncludeSurvey &O : Surveys)
      for (const std::string &Name : O.LibraryMacros)
        Result.LibraryMacros.insert(Name);

    std::vector<Tree> Roots;
    std::map<uint64_t, Group> Dialects;
    for (size_t I = 0; I < Surveys.size(); ++I) {
      if (Surveys[I].Dialect)
        Dialects[dialectOf(Surveys[I])].push_back(I);
      else
        Roots.push_back(leaf(I));
    }
    for (const auto &Dialect : Dialects)
      divide(Dialect.second, {}, Roots);
    for (Tree &Root : Roots)
      if (Root.Node.IsLeaf)
        Root.Node.Steps.clear();
    flatten(Roots, NoJob, 0);
    return std::move(Result);
  }

private:
  uint64_t dialectOf(const IncludeSurvey &O) const {
    uint64_t Hash = O.Dialect;
    for (StringRef Flag : O.MacroFlags)
      if (Result.LibraryMacros.contains(macroName(Flag.drop_front(2))))
        Hash = mix(Hash, Flag);
    return Hash;
  }

  HeaderSet hoistable(size_t Task, const Position &At) const {
    return At.Includes < Surveys[Task].HoistAfter ? HeaderSet()
                                                  : Headers[Task] & ~At.Loaded;
  }

  const IncludeSurvey::Include *nextInclude(size_t Task,
                                            const Position &At) const {
    const auto &FirstIncludes = Surveys[Task].FirstIncludes;
    return At.Includes < FirstIncludes.size() ? &FirstIncludes[At.Includes]
                                              : nullptr;
  }

  /// Moves At past all that the group has in common, and returns its cost.
  int64_t advance(const Group &G, Position &At,
                  std::vector<Step> *Steps) const {
    const IncludeSurvey &First = Surveys[G.front()];
    int64_t Bytes = 0;
    auto Add = [&](Step::Action Kind, StringRef Text = {}) {
      if (Steps)
        Steps->push_back({Kind, Text.str()});
    };

    if (!At.Configured && all_of(G, [&](size_t Task) {
          return Surveys[Task].Configuration == First.Configuration;
        })) {
      At.Configured = true;
      Bytes += ConfigureBytes;
      Add(Step::Action::Configure);
    }
    for (;; ++At.Includes) {
      HeaderSet Common = ~HeaderSet();
      for (size_t Task : G)
        Common &= hoistable(Task, At);
      std::string Directives;
      for (const IncludeSurvey::Header &H : First.Headers) {
        if (!Common[H.Id])
          continue;
        Bytes += H.Bytes;
        if (Steps)
          Directives += ("#include <" + headerName(H.Id) + ">\n").str();
      }
      if (Common.any())
        Add(Step::Action::Hoist, Directives);
      At.Loaded |= Common;

      const IncludeSurvey::Include *Next = nextInclude(G.front(), At);
      if (!At.Configured || !Next || any_of(G, [&](size_t Task) {
            const IncludeSurvey::Include *Other = nextInclude(Task, At);
            return !Other || Other->Directive != Next->Directive;
          }))
        return Bytes;
      Add(Next->Directive.empty() ? Step::Action::Force : Step::Action::Include,
          Next->Directive);
      Bytes += Next->Bytes;
      for (const IncludeSurvey::Header &H : First.Headers) {
        if (H.After == At.Includes && !At.Loaded[H.Id]) {
          At.Loaded.set(H.Id);
          Bytes += H.Bytes;
        }
      }
    }
  }

  int64_t saving(const Group &G, Position At) const {
    if (G.size() < 2)
      return 0;
    return int64_t(G.size() - 1) * advance(G, At, nullptr) - NodeBytes;
  }

  /// The groups that have a standard header, a command or their next include in
  /// common.
  std::vector<Group> candidates(const Group &Tasks, const Position &At) const {
    std::vector<Group> Groups(MaxHoistableHeaders);
    std::map<uint64_t, Group> Others;
    for (size_t Task : Tasks) {
      HeaderSet Wanted = hoistable(Task, At);
      for (const IncludeSurvey::Header &H : Surveys[Task].Headers)
        if (Wanted[H.Id])
          Groups[H.Id].push_back(Task);
      uint64_t Configuration = Surveys[Task].Configuration;
      if (!At.Configured)
        Others[Configuration].push_back(Task);
      if (const IncludeSurvey::Include *Next = nextInclude(Task, At))
        Others[mix(Configuration, Next->Directive)].push_back(Task);
    }
    for (auto &Other : Others)
      Groups.push_back(std::move(Other.second));
    return Groups;
  }

  Tree leaf(size_t Task) const {
    return {{Task, {{Step::Action::Source}}, /*IsLeaf=*/true},
            {},
            Surveys[Task].Weight};
  }

  void divide(const Group &Tasks, const Position &At, std::vector<Tree> &Out) {
    std::vector<Group> Groups = candidates(Tasks, At);
    std::priority_queue<std::pair<int64_t, size_t>> Best;
    for (size_t I = 0; I < Groups.size(); ++I)
      Best.emplace(saving(Groups[I], At), I);

    while (!Best.empty() && Best.top().first > 0) {
      size_t Index = Best.top().second;
      Best.pop();
      Group &G = Groups[Index];
      size_t Size = G.size();
      erase_if(G, [&](size_t Task) { return Taken[Task]; });
      if (G.size() < Size) {
        Best.emplace(saving(G, At), Index);
        continue;
      }
      Tree Branch = {{G.front(), {}}, {}};
      Position Next = At;
      advance(G, Next, &Branch.Node.Steps);
      divide(G, Next, Branch.Children);
      for (const Tree &Child : Branch.Children)
        Branch.Weight = std::max(Branch.Weight, Child.Weight);
      Out.push_back(std::move(Branch));
    }
    for (size_t Task : Tasks) {
      if (!Taken[Task])
        Out.push_back(leaf(Task));
      Taken[Task] = true;
    }
  }

  /// Depth first, so that few prefixes are in memory at a time.
  void flatten(std::vector<Tree> &Trees, JobId Parent, size_t StepsAbove) {
    sort(Trees, [](const Tree &A, const Tree &B) {
      return std::tie(B.Weight, A.Node.Task) < std::tie(A.Weight, B.Node.Task);
    });
    for (Tree &T : Trees) {
      size_t Steps = StepsAbove + T.Node.Steps.size();
      Result.LongestPath = std::max(Result.LongestPath, Steps);
      Result.Nodes.push_back(std::move(T.Node));
      Result.Parents.push_back(Parent);
      flatten(T.Children, Result.Nodes.size() - 1, Steps);
    }
  }

  ArrayRef<IncludeSurvey> Surveys;
  std::vector<HeaderSet> Headers;
  /// Whether a task has its leaf.
  std::vector<bool> Taken;
  Plan Result;
};

} // namespace

Plan makePlan(ArrayRef<IncludeSurvey> Surveys) {
  return Planner(Surveys).run();
}

} // namespace odr
