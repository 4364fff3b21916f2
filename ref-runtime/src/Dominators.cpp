// Lengauer and Tarjan's dominators, in O(E log N) and without recursion.
#include "ObjectGraph.h"

#include <algorithm>

namespace refs::detail {
namespace {

/// The part of the search tree that has been processed.
struct Forest {
  explicit Forest(std::size_t Size)
      : Semi(Size), Ancestor(Size, None), Best(Size) {
    std::iota(Semi.begin(), Semi.end(), 0);
    std::iota(Best.begin(), Best.end(), 0);
  }

  /// The node with the least semidominator from `Node` up to, but without, the
  /// top of its tree. Compresses that path.
  Index evaluate(Index Node) {
    if (Ancestor[Node] == None)
      return Node;
    for (Index At = Node; Ancestor[Ancestor[At]] != None; At = Ancestor[At])
      Path.push_back(At);
    for (; !Path.empty(); Path.pop_back()) {
      Index At = Path.back(), Above = Ancestor[At];
      if (Semi[Best[Above]] < Semi[Best[At]])
        Best[At] = Best[Above];
      Ancestor[At] = Ancestor[Above];
    }
    return Best[Node];
  }

  std::vector<Index> Semi, Ancestor, Best, Path;
};

} // namespace

std::vector<Index> findDominators(const std::vector<Index> &Parents,
                                  const Buckets<Index> &Predecessors) {
  const Index Size = Parents.size();
  Forest Done(Size);
  std::vector<Index> Dominators(Size, 0);
  // Linked lists of the nodes that wait for their semidominator.
  std::vector<Index> FirstWaiting(Size, None), NextWaiting(Size, None);

  for (Index Node = Size - 1; Node > 0; --Node) {
    Index &Semi = Done.Semi[Node];
    for (Index From : Predecessors[Node])
      Semi = std::min(Semi, Done.Semi[Done.evaluate(From)]);
    NextWaiting[Node] = FirstWaiting[Semi];
    FirstWaiting[Semi] = Node;

    Index Parent = Parents[Node];
    Done.Ancestor[Node] = Parent;
    for (Index At = FirstWaiting[Parent]; At != None; At = NextWaiting[At]) {
      Index Least = Done.evaluate(At);
      Dominators[At] = Done.Semi[Least] < Done.Semi[At] ? Least : Parent;
    }
    FirstWaiting[Parent] = None;
  }

  for (Index Node = 1; Node < Size; ++Node)
    if (Dominators[Node] != Done.Semi[Node])
      Dominators[Node] = Dominators[Dominators[Node]];
  return Dominators;
}

} // namespace refs::detail
