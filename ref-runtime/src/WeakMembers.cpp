// Chooses the members to make weak.
//
// The members that close the cycles are enough, but a member changes for all
// objects of its type at once, so one may make another needless. Those whose
// loss would free the most objects are the first to be spared.
#include "ObjectGraph.h"

#include <algorithm>

namespace refs::detail {
namespace {

using Edge = MemorySnapshot::Edge;

class WeakMembers {
public:
  WeakMembers(const ObjectGraph &Graph, const SearchTree &Tree,
              MemorySnapshot &Snapshot)
      : Graph(Graph), Tree(Tree), Snapshot(Snapshot),
        NodeCount(Snapshot.Objects.size() + Snapshot.Roots.size()) {}

  void run() {
    listMembers();
    if (Weak.size() < 2)
      return;
    listTreeEdges();
    std::vector<Index> Suspects = suspects();
    if (Suspects.empty())
      return;
    for (Index Member : Suspects) {
      Weak[Member] = false;
      Weak[Member] = hasCycle();
    }

    std::vector<Index> Above = weakEdgesAbove();
    for (MemorySnapshot::Cycle &Cycle : Snapshot.Cycles)
      if (!isWeak(Cycle.MakeWeak))
        Cycle.MakeWeak = *TreeEdges[Above[Tree.Number[Cycle.MakeWeak.From]]];
  }

private:
  /// Each costs two passes over the graph.
  static constexpr std::size_t MaxSuspects = 16;

  void listMembers() {
    std::map<std::string, Index> Types;
    for (const MemorySnapshot::Site &Site : Snapshot.Sites)
      TypeOfSite.push_back(
          Types.try_emplace(Site.Type, Types.size()).first->second);
    for (const MemorySnapshot::Cycle &Cycle : Snapshot.Cycles)
      Members.try_emplace(keyOf(Cycle.MakeWeak), Members.size());
    Weak.assign(Members.size(), true);
  }

  /// The search took the first edge from a parent to each of its children.
  void listTreeEdges() {
    TreeEdges.resize(Tree.Parents.size());
    for (Index Node = 0; Node < NodeCount; ++Node) {
      for (const Edge &Out : Graph[Node]) {
        Index Child = Tree.Number[Out.To];
        if (Tree.Parents[Child] == Tree.Number[Node] && !TreeEdges[Child])
          TreeEdges[Child] = &Out;
      }
    }
  }

  std::pair<Index, std::size_t> keyOf(const Edge &Out) const {
    return {TypeOfSite[Snapshot.Objects[Out.From].Site], Out.Offset};
  }

  /// None for a member that closes no cycle, and for a root.
  Index memberOf(const Edge &Out) const {
    if (Out.From >= Snapshot.Objects.size())
      return None;
    auto Found = Members.find(keyOf(Out));
    return Found == Members.end() ? None : Found->second;
  }

  bool isWeak(const Edge &Out) const {
    Index Member = memberOf(Out);
    return Member != None && Weak[Member];
  }

  /// By preorder number: the lowest node on the way down to it, itself
  /// included, that the search entered through a weak member. Or else the top.
  std::vector<Index> weakEdgesAbove() const {
    std::vector<Index> Above(TreeEdges.size());
    for (Index At = 1; At < Above.size(); ++At)
      if (const Edge *In = TreeEdges[At])
        Above[At] = isWeak(*In) ? At : Above[Tree.Number[In->From]];
    return Above;
  }

  /// The members that may be needless, in the order in which to try them. One
  /// that is the only weak edge of some cycle is not.
  std::vector<Index> suspects() const {
    std::vector<Index> Above = weakEdgesAbove();
    std::vector<bool> Needed(Weak.size());
    for (const MemorySnapshot::Cycle &Cycle : Snapshot.Cycles) {
      const Edge &Closing = Cycle.MakeWeak;
      if (Above[Tree.Number[Closing.From]] <= Tree.Number[Closing.To])
        Needed[memberOf(Closing)] = true;
    }

    std::vector<std::pair<std::ptrdiff_t, Index>> BySurvivors;
    for (Index Member = 0;
         Member < Weak.size() && BySurvivors.size() < MaxSuspects; ++Member) {
      if (Needed[Member])
        continue;
      std::vector<bool> Alive =
          reach(Graph, NodeCount, Tree.Entries,
                [&](const Edge &Out) { return memberOf(Out) != Member; });
      BySurvivors.emplace_back(std::count(Alive.begin(), Alive.end(), true),
                               Member);
    }
    std::sort(BySurvivors.begin(), BySurvivors.end());
    std::vector<Index> Ordered;
    Ordered.reserve(BySurvivors.size());
    for (const auto &[Survivors, Member] : BySurvivors)
      Ordered.push_back(Member);
    return Ordered;
  }

  /// Whether counting alone would fail to free everything.
  bool hasCycle() const {
    std::vector<Index> Owners(NodeCount), Freed;
    for (Index Node = 0; Node < NodeCount; ++Node)
      for (const Edge &Out : Graph[Node])
        Owners[Out.To] += !isWeak(Out);
    for (Index Node = 0; Node < NodeCount; ++Node)
      if (Owners[Node] == 0)
        Freed.push_back(Node);
    for (std::size_t I = 0; I < Freed.size(); ++I)
      for (const Edge &Out : Graph[Freed[I]])
        if (!isWeak(Out) && --Owners[Out.To] == 0)
          Freed.push_back(Out.To);
    return Freed.size() < NodeCount;
  }

  const ObjectGraph &Graph;
  const SearchTree &Tree;
  MemorySnapshot &Snapshot;
  const Index NodeCount;

  /// By preorder number: the edge that led there, or null for a start.
  std::vector<const Edge *> TreeEdges;
  std::vector<Index> TypeOfSite;
  /// Numbers the members that close a cycle, by type and offset.
  std::map<std::pair<Index, std::size_t>, Index> Members;
  std::vector<bool> Weak;
};

} // namespace

void chooseWeakMembers(const ObjectGraph &Graph, const SearchTree &Tree,
                       MemorySnapshot &Snapshot) {
  WeakMembers(Graph, Tree, Snapshot).run();
}

} // namespace refs::detail
