// On random graphs, a snapshot must agree with plain reachability.
#include <refs/Analyzer.h>
#include <refs/Ref.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace {

using refs::MemorySnapshot;
using refs::Ref;
using Index = MemorySnapshot::Index;
constexpr Index None = MemorySnapshot::None;

struct Node : refs::RefCounterable {
  Ref<Node> Direct;
  std::vector<Ref<Node>> List;
  std::map<std::size_t, Ref<Node>> Table;
  std::function<void()> Callback;
  std::vector<refs::WeakRef<Node>> Watched;
  Node *Raw = nullptr;
};

std::size_t startOf(const Node &Object, const void *Member) {
  return static_cast<const char *>(Member) -
         reinterpret_cast<const char *>(&Object);
}

/// The start of the owning member that an offset is in.
std::size_t memberAt(std::size_t Offset) {
  Node Sample;
  for (std::size_t Start :
       {startOf(Sample, &Sample.Callback), startOf(Sample, &Sample.Table),
        startOf(Sample, &Sample.List)})
    if (Offset >= Start)
      return Start;
  return startOf(Sample, &Sample.Direct);
}

/// The objects come first, then the roots.
struct Model {
  std::multimap<Index, Index> Edges;
  std::vector<Index> Roots;
  Index Size = 0;

  std::vector<bool> reach(std::vector<Index> Work, Index Without = None) const {
    std::vector<bool> Seen(Size);
    while (!Work.empty()) {
      Index At = Work.back();
      Work.pop_back();
      if (At == Without || Seen[At])
        continue;
      Seen[At] = true;
      for (auto [It, End] = Edges.equal_range(At); It != End; ++It)
        Work.push_back(It->second);
    }
    return Seen;
  }

  auto find(Index From, Index To) const {
    return std::find(Edges.begin(), Edges.end(),
                     decltype(Edges)::value_type(From, To));
  }

  bool hasCycle() const {
    return std::any_of(Edges.begin(), Edges.end(),
                       [&](const auto &Edge) -> bool {
                         return reach({Edge.second})[Edge.first];
                       });
  }
};

class RandomGraph {
public:
  explicit RandomGraph(unsigned Seed) : Random(Seed) {
    std::vector<Ref<Node>> Made(1 + Random() % 40);
    for (Ref<Node> &Next : Made)
      Next = mmake<Node>();
    auto Pick = [&] { return Made[Random() % Made.size()]; };
    std::vector<std::pair<const void *, const void *>> Links;
    std::vector<std::tuple<Node *, Node *, std::size_t>> MemberLinks;
    for (std::size_t Left = Random() % (3 * Made.size()); Left > 0; --Left) {
      Ref<Node> From = Pick(), To = Pick();
      if (const void *Member = link(*From, To)) {
        Links.emplace_back(From.get(), To.get());
        MemberLinks.emplace_back(From.get(), To.get(), startOf(*From, Member));
      }
    }
    for (std::vector<Ref<Node>> &Root : Roots) {
      for (unsigned Left = Random() % 3; Left > 0; --Left) {
        Root.push_back(Pick());
        Links.emplace_back(&Root, Root.back().get());
      }
    }
    Unmarked = Random() % 2 ? Pick() : nullptr;
    All.assign(Made.begin(), Made.end());
    Made.clear();

    // The model has the survivors, oldest first as in a snapshot.
    std::map<const void *, Index> Numbers;
    for (const refs::WeakRef<Node> &Weak : All)
      if (Ref<Node> Alive = Weak.lock())
        Numbers[Alive.get()] = Expected.Size++;
    for (const std::vector<Ref<Node>> &Root : Roots)
      Expected.Roots.push_back(Numbers[&Root] = Expected.Size++);
    for (auto [From, To] : Links)
      if (Numbers.count(From))
        Expected.Edges.emplace(Numbers[From], Numbers.at(To));
    for (auto [From, To, Offset] : MemberLinks)
      if (Numbers.count(From))
        MemberEdges.emplace(Numbers[From], Numbers.at(To), Offset);
    Outside = Unmarked ? Numbers.at(Unmarked.get()) : None;
  }

  ~RandomGraph() {
    for (const refs::WeakRef<Node> &Weak : All)
      if (Ref<Node> Alive = Weak.lock())
        *Alive = Node();
  }

  /// Whether a cycle is left once the members at these offsets are weak.
  bool hasCycleWithout(const std::set<std::size_t> &Weak) const {
    Model Left = Expected;
    Left.Edges.clear();
    for (auto [From, To, Offset] : MemberEdges)
      if (!Weak.count(Offset))
        Left.Edges.emplace(From, To);
    return Left.hasCycle();
  }

  Model Expected;
  Index Outside;
  std::set<std::tuple<Index, Index, std::size_t>> MemberEdges;

private:
  /// Returns the member if the link owns.
  const void *link(Node &From, const Ref<Node> &To) {
    switch (Random() % 6) {
    case 0:
      From.Watched.emplace_back(To);
      From.Raw = To.get();
      return nullptr;
    case 1:
      From.Table[From.Table.size()] = To;
      return &From.Table;
    case 2:
      From.Callback = [Old = std::move(From.Callback), To] {};
      return &From.Callback;
    default:
      if (!From.Direct)
        return &(From.Direct = To);
      From.List.push_back(To);
      return &From.List;
    }
  }

  std::mt19937 Random;
  std::vector<refs::WeakRef<Node>> All;
  Ref<Node> Unmarked;
  std::vector<Ref<Node>> Roots[2];
  refs::MemoryRoot First{"first", Roots[0]}, Second{"second", Roots[1]};
};

void checkLeaks(const RandomGraph &Graph, const MemorySnapshot &Snapshot) {
  std::vector<bool> Reached = Graph.Expected.reach(Graph.Expected.Roots);
  std::vector<Index> Leaks;
  for (Index I = 0; I < Snapshot.Objects.size(); ++I) {
    EXPECT_EQ(Snapshot.Objects[I].Leaked, !Reached[I]);
    EXPECT_EQ(Snapshot.Objects[I].OutsideRefs, I == Graph.Outside ? 1U : 0U);
    if (!Reached[I])
      Leaks.push_back(I);
  }
  EXPECT_EQ(Snapshot.Leaks, Leaks);
}

/// Each cycle is real, and cutting each last edge removes all but no object.
void checkCycles(const Model &Expected, const MemorySnapshot &Snapshot) {
  std::vector<bool> Reached = Expected.reach(Expected.Roots);
  Model Weakened = Expected;
  for (const MemorySnapshot::Cycle &Cycle : Snapshot.Cycles) {
    EXPECT_EQ(Cycle.Path.size(), std::min(Cycle.Length, Cycle.MaxPath));
    const MemorySnapshot::Edge &Closing = Cycle.Path.back();
    Index At = Cycle.Length > Cycle.MaxPath ? Cycle.Path[0].From : Closing.To;
    for (const MemorySnapshot::Edge &Edge : Cycle.Path) {
      EXPECT_TRUE(Expected.find(At, Edge.To) != Expected.Edges.end() &&
                  Edge.From == At);
      At = Edge.To;
    }
    EXPECT_TRUE(Expected.reach({Closing.To})[Closing.From]);
    EXPECT_EQ(Cycle.Leaked, !Reached[At]);
    auto Advised = Weakened.find(Closing.From, Closing.To);
    ASSERT_TRUE(Advised != Weakened.Edges.end());
    Weakened.Edges.erase(Advised);
  }
  EXPECT_FALSE(Weakened.hasCycle());
  EXPECT_EQ(Weakened.reach(Weakened.Roots), Reached);
}

/// The members to make weak are enough, and none of them can be spared.
void checkAdvice(const RandomGraph &Graph, const MemorySnapshot &Snapshot) {
  std::set<std::size_t> Weak;
  for (const MemorySnapshot::Cycle &Cycle : Snapshot.Cycles) {
    const MemorySnapshot::Edge &Advised = Cycle.MakeWeak;
    std::size_t Member = memberAt(Advised.Offset);
    EXPECT_TRUE(Graph.MemberEdges.count({Advised.From, Advised.To, Member}));
    EXPECT_TRUE(Cycle.Length > Cycle.MaxPath ||
                std::any_of(Cycle.Path.begin(), Cycle.Path.end(),
                            [&](const MemorySnapshot::Edge &Edge) {
                              return Edge.From == Advised.From &&
                                     Edge.To == Advised.To;
                            }));
    Weak.insert(Member);
  }
  EXPECT_FALSE(Graph.hasCycleWithout(Weak));
  for (std::size_t Spared : Weak) {
    std::set<std::size_t> Others = Weak;
    Others.erase(Spared);
    EXPECT_TRUE(Graph.hasCycleWithout(Others));
  }
}

/// A node retains what the roots would no longer reach without it.
void checkRetainedBytes(const Model &Expected, const MemorySnapshot &Snapshot) {
  const Index Objects = Snapshot.Objects.size();
  std::vector<bool> Reached = Expected.reach(Expected.Roots);
  for (Index Cut = 0; Cut < Expected.Size; ++Cut) {
    if (!Reached[Cut])
      continue;
    std::vector<bool> Left = Expected.reach(Expected.Roots, Cut);
    std::size_t Lost =
        Cut < Objects ? 0 : Snapshot.Roots[Cut - Objects].OwnBytes;
    for (Index I = 0; I < Objects; ++I)
      Lost += Reached[I] && !Left[I] ? Snapshot.Objects[I].OwnBytes : 0;
    EXPECT_EQ(Cut < Objects ? Snapshot.Objects[Cut].RetainedBytes
                            : Snapshot.Roots[Cut - Objects].RetainedBytes,
              Lost);
  }
}

TEST(GraphModel, SameLeaksCyclesAndRetainedBytes) {
  unsigned Leaky = 0, Clean = 0, Cyclic = 0;
  for (unsigned Seed = 0; Seed < 1000 && !HasFailure(); ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    RandomGraph Graph(Seed);
    MemorySnapshot Snapshot = refs::takeMemorySnapshot();
    ASSERT_EQ(Snapshot.Objects.size() + Snapshot.Roots.size(),
              Graph.Expected.Size);
    checkLeaks(Graph, Snapshot);
    checkCycles(Graph.Expected, Snapshot);
    checkAdvice(Graph, Snapshot);
    checkRetainedBytes(Graph.Expected, Snapshot);
    ++(Snapshot.Leaks.empty() ? Clean : Leaky);
    Cyclic += !Snapshot.Cycles.empty();
  }
  EXPECT_GT(std::min({Leaky, Clean, Cyclic}), 200U);
}

} // namespace
