// Finds which object or root holds each Ref, by reading the program's memory.
//
// A word that RefSlots knows is an edge. Any other word that points to a plain
// heap buffer claims it, and the buffer is read as part of the same holder.
// That covers every container without knowing one. A pointer does not say
// whether it owns, so the first claim wins, in an order that puts owners before
// observers: roots, then objects as the roots reach them, then the rest by age.
//
// A first claim can rest on dead bytes. If an object disputes such a claim, the
// memory is read again with the buffer given to that object: for good if it has
// the better evidence, and otherwise to learn whether a leak may be hidden.
#include "ObjectGraph.h"
#include "RefSlots.h"

#include <refs/detail/Counter.h>

#include <algorithm>
#include <set>

namespace refs::detail {
namespace {

/// By the address of a buffer, the address of the one word that may claim it.
using Awards = std::map<std::uintptr_t, std::uintptr_t>;

class Capture {
public:
  Capture(const Registry &State, const Awards &Awarded,
          MemorySnapshot &Snapshot)
      : State(State), Awarded(Awarded), Snapshot(Snapshot) {}

  /// Later claims that are better than the first, and that are as good.
  Awards Overruling, Disputing;

  ObjectGraph run() {
    Snapshot.Sites = State.Sites;
    listAllocations();
    findFunctionTargets();
    for (const auto &[Buffer, Word] : Awarded)
      Extents[find(Buffer)].Evidence = Shape::Awarded;
    scanRoots();
    scanQueue();
    for (Index Object = 0; Object < Snapshot.Objects.size(); ++Object) {
      enqueue(Object);
      scanQueue();
    }
    settleDoubtfulClaims();
    return {Snapshot.Objects.size() + Snapshot.Roots.size(), [&](auto Add) {
              for (const MemorySnapshot::Edge &Edge : Edges)
                Add(Edge.From, Edge);
            }};
  }

private:
  /// What the words around a pointer say of it.
  enum class Shape : std::uint8_t {
    Unknown,
    /// It was granted only after all the others.
    Doubtful,
    /// The begin, end and capacity of a std::vector that is not empty.
    Vector,
    /// Follows a null word, as it does in a std::any that was moved from.
    AfterNull,
    /// Does not matter: see `Awarded`.
    Awarded
  };

  /// An allocation, at the same position as its address in `Begins`.
  struct Extent {
    std::uintptr_t End;
    /// The object in it, if it is the block of a live one.
    Index Object = None;
    bool Claimable = false;
    bool FunctionTarget = false;
    /// Of the pointer that claimed it.
    Shape Evidence = Shape::Unknown;
    /// The claim starts in a local or global, whose unused bytes nobody zeroed.
    bool FromUnzeroed = false;
  };

  /// A buffer, and the node and member through which it was found.
  struct Claim {
    Index Buffer;
    Index Holder;
    std::size_t Offset;
    Shape Evidence = Shape::Unknown;
    bool FromUnzeroed = false;
  };

  void listAllocations() {
    struct Live {
      std::uint64_t Id;
      Index Extent, Site;
      std::uint32_t ObjectOffset, Strong;
    };
    std::vector<Live> Blocks;
    Blocks.reserve(State.Allocations.size());
    Begins.reserve(State.Allocations.size());
    Extents.reserve(State.Allocations.size());
    for (const auto &[Begin, Next] : State.Allocations) {
      Index Position = Extents.size();
      if (Position % RunLength == 0)
        RunBegins.push_back(Begin.get());
      Begins.push_back(Begin.get());
      Extents.push_back({Begin.get() + Next.Size, None, !Next.isBlock()});
      if (!Next.isBlock())
        continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      const auto *Counter = reinterpret_cast<const RefCounter *>(Begin.get());
      auto [Strong, Weak] = Counts::peek(*Counter);
      if (Strong > 0)
        Blocks.push_back({Next.Id, Position, Next.Site, Next.ObjectOffset,
                          static_cast<std::uint32_t>(Strong)});
      else
        Snapshot.WeakBlocks.push_back(
            {Next.Id, Next.Size, Next.Site, static_cast<std::uint32_t>(Weak)});
    }

    RunBegins.push_back(UINTPTR_MAX);

    auto Older = [](const auto &A, const auto &B) { return A.Id < B.Id; };
    std::sort(Blocks.begin(), Blocks.end(), Older);
    std::sort(Snapshot.WeakBlocks.begin(), Snapshot.WeakBlocks.end(), Older);
    Snapshot.Objects.reserve(Blocks.size());
    Bodies.reserve(Blocks.size());
    for (const Live &Block : Blocks) {
      Extents[Block.Extent].Object = Snapshot.Objects.size();
      Range Whole = rangeOf(Block.Extent);
      Bodies.push_back({Block.Extent, Block.ObjectOffset});
      MemorySnapshot::Object &Object = Snapshot.Objects.emplace_back();
      Object.Id = Block.Id;
      Object.Site = Block.Site;
      Object.OwnBytes = Whole.size();
      // Each Ref that is found is taken off.
      Object.OutsideRefs = Block.Strong;
    }
    Queued.resize(Blocks.size());
    Queue.reserve(Blocks.size());
    Edges.reserve(Blocks.size());
  }

  Range rangeOf(Index Position) const {
    return {Begins[Position], Extents[Position].End};
  }

  /// The allocation that holds `Address`, or None. Most pointers are to memory
  /// near their own, so the run that holds `Near` is tried first.
  Index find(std::uintptr_t Address, Index Near = 0) const {
    if (Begins.empty() || Address < Begins.front() ||
        Address >= Extents.back().End)
      return None;
    std::size_t Run = Near / RunLength;
    if (Address < RunBegins[Run] || Address >= RunBegins[Run + 1])
      Run = std::upper_bound(RunBegins.begin(), RunBegins.end(), Address) -
            RunBegins.begin() - 1;
    // Unlike a binary search, counting lets the cache misses overlap.
    std::size_t First = Run * RunLength, Found = First;
    for (std::size_t I = First + 1;
         I < std::min(First + RunLength, Begins.size()); ++I)
      Found += Begins[I] <= Address;
    return Address < Extents[Found].End ? Found : None;
  }

  // libstdc++ lays out std::function as the target's address, a spare word and
  // two function pointers. Moving from one clears only the last two, and leaves
  // the address of a buffer that now has another owner.
  static constexpr std::size_t FunctionBytes = 4 * WordBytes;

  bool couldBeCode(std::uintptr_t Word, Index Near) const {
    return Word > 0xFFFF && Word < UINTPTR_MAX / 2 && find(Word, Near) == None;
  }

  void findFunctionTargets() {
    auto Search = [&](Range Memory, Index Near) {
      for (auto At = Memory.firstWord(); At + FunctionBytes <= Memory.End;
           At += WordBytes) {
        std::uintptr_t Manager = readWord(At + 2 * WordBytes);
        std::uintptr_t Invoker = readWord(At + 3 * WordBytes);
        if (Manager == Invoker || (Manager ^ Invoker) >> 30 != 0 ||
            !couldBeCode(Manager, Near) || !couldBeCode(Invoker, Near))
          continue;
        if (Index Target = find(readWord(At), Near); Target != None)
          Extents[Target].FunctionTarget = true;
      }
    };
    for (Index Position = 0; Position < Extents.size(); ++Position)
      Search(rangeOf(Position), Position);
    for (const MarkedRoot &Root : State.Roots)
      Search(Root.Variable, 0);
  }

  static bool looksMovedFrom(std::uintptr_t At, Range Memory) {
    return At + FunctionBytes <= Memory.End && !readWord(At + 2 * WordBytes) &&
           !readWord(At + 3 * WordBytes);
  }

  Shape shapeOf(std::uintptr_t At, Range Memory, Range Buffer) const {
    if (At + 3 * WordBytes <= Memory.End &&
        readWord(At + 2 * WordBytes) == Buffer.End &&
        readWord(At + WordBytes) > Buffer.Begin &&
        readWord(At + WordBytes) <= Buffer.End)
      return Shape::Vector;
    return At >= Memory.Begin + WordBytes && !readWord(At - WordBytes)
               ? Shape::AfterNull
               : Shape::Unknown;
  }

  void scanRoots() {
    for (const MarkedRoot &Root : State.Roots)
      if (Index Around = find(Root.Variable.Begin); Around != None)
        Marks.insert({Around, Root.Variable.Begin, Root.Variable.End});

    for (const MarkedRoot &Root : State.Roots) {
      Index Node = Snapshot.Objects.size() + Snapshot.Roots.size();
      Snapshot.Roots.push_back({Root.Name});
      Index Around = find(Root.Variable.Begin);
      if (Around != None && Extents[Around].Object != None) {
        Edges.push_back({Node, Extents[Around].Object});
        enqueue(Extents[Around].Object);
        continue;
      }
      // A variable of one word has no room for dead bytes.
      scan(Root.Variable, 0, Node, nullptr,
           Around == None && Root.Variable.size() > WordBytes);
      scanMembers();
    }

    // A mark may cover only a member or a base. The rest of its buffer is alive
    // too, and must not go to an object that points back to it.
    Index Node = Snapshot.Objects.size();
    for (const MarkedRoot &Root : State.Roots) {
      Index Around = find(Root.Variable.Begin);
      if (Around != None && Extents[Around].Claimable) {
        grant({Around, Node, 0});
        scanClaims();
      }
      ++Node;
    }
  }

  void enqueue(Index Object) {
    if (!Queued[Object]) {
      Queued[Object] = true;
      Queue.push_back(Object);
    }
  }

  void scanQueue() {
    while (QueueHead < Queue.size()) {
      Index Object = Queue[QueueHead++];
      auto [Position, ObjectOffset] = Bodies[Object];
      Range Whole = rangeOf(Position);
      scan({Whole.Begin + ObjectOffset, Whole.End}, Position, Object, nullptr);
      scanMembers();
    }
  }

  /// Reads the body of `Holder`, or else the buffer that it reached `Via`.
  void scan(Range Memory, Index Near, Index Holder, const Claim *Via,
            bool FromUnzeroed = false) {
    for (auto At = Memory.firstWord(); At + WordBytes <= Memory.End;
         At += WordBytes) {
      std::uintptr_t Word = readWord(At);
      Index Found = find(Word, Near);
      if (Found == None)
        continue;
      const Extent &Target = Extents[Found];
      std::size_t Offset = Via ? Via->Offset : At - Memory.Begin;
      if (Target.Object != None && isRefSlot(At)) {
        addEdge({Holder, Target.Object, Offset, Via != nullptr});
      } else if (Target.Evidence == Shape::Awarded) {
        if (Target.Claimable && At == Awarded.at(Begins[Found]))
          grant({Found, Holder, Offset, Shape::Awarded});
      } else if (Target.Claimable) {
        // The end of a vector adds nothing to its begin.
        if (!Via && !MemberClaims.empty() &&
            MemberClaims.back().Buffer == Found)
          continue;
        // A pointer into the middle is mostly an iterator or a view, but can
        // own: an array from new[], or an object through its second base.
        bool Sure = Word == Begins[Found] &&
                    !(Target.FunctionTarget && looksMovedFrom(At, Memory));
        Claim Made{Found, Holder, Offset,
                   Sure ? shapeOf(At, Memory, rangeOf(Found)) : Shape::Doubtful,
                   FromUnzeroed};
        if (!Sure)
          Doubtful.emplace_back(Made, At);
        else if (Via)
          grant(Made);
        else
          MemberClaims.push_back(Made);
      } else if (Word == Begins[Found] && Holder < Snapshot.Objects.size()) {
        challenge(Found, At, Memory);
      }
    }
  }

  /// Weighs an object's pointer at `At` against the claim that came first.
  void challenge(Index Buffer, std::uintptr_t At, Range Memory) {
    const Extent &First = Extents[Buffer];
    if (First.FromUnzeroed) {
      bool IsVector = shapeOf(At, Memory, rangeOf(Buffer)) == Shape::Vector;
      bool WasVector = First.Evidence == Shape::Vector;
      if (IsVector == WasVector)
        Disputing.emplace(Begins[Buffer], At);
      else if (IsVector)
        Overruling.emplace(Begins[Buffer], At);
    } else if (First.Evidence == Shape::AfterNull &&
               At >= Memory.Begin + WordBytes &&
               couldBeCode(readWord(At - WordBytes), Buffer)) {
      // A std::any is a function pointer and then its value's address. So is a
      // callback with its argument, which owns nothing.
      Disputing.emplace(Begins[Buffer], At);
    }
  }

  void addEdge(const MemorySnapshot::Edge &Edge) {
    Edges.push_back(Edge);
    // A variable that is marked twice is read twice.
    std::uint32_t &Outside = Snapshot.Objects[Edge.To].OutsideRefs;
    Outside -= Outside > 0;
    enqueue(Edge.To);
  }

  bool holdsMark(Index Buffer) const {
    auto Mark = Marks.lower_bound({Buffer, 0, 0});
    return Mark != Marks.end() && std::get<0>(*Mark) == Buffer;
  }

  void grant(const Claim &Granted) {
    Extent &Buffer = Extents[Granted.Buffer];
    Buffer.Claimable = false;
    // A mark settles who owns its buffer.
    if (!holdsMark(Granted.Buffer)) {
      Buffer.Evidence = Granted.Evidence;
      Buffer.FromUnzeroed = Granted.FromUnzeroed;
    }
    std::size_t Objects = Snapshot.Objects.size();
    (Granted.Holder < Objects
         ? Snapshot.Objects[Granted.Holder].OwnBytes
         : Snapshot.Roots[Granted.Holder - Objects].OwnBytes) +=
        rangeOf(Granted.Buffer).size();
    Unread.push_back(Granted);
  }

  /// Follows each member to its end before the next. A container with several
  /// pointers, as std::map has, then has all of its Refs at one offset.
  void scanMembers() {
    for (const Claim &Member : MemberClaims) {
      if (Extents[Member.Buffer].Claimable) {
        grant(Member);
        scanClaims();
      }
    }
    MemberClaims.clear();
    scanClaims();
  }

  void scanClaims() {
    while (!Unread.empty()) {
      Claim Next = Unread.back();
      Unread.pop_back();
      Range Rest = rangeOf(Next.Buffer);
      // A marked variable is read for its own root.
      for (auto Mark = Marks.lower_bound({Next.Buffer, 0, 0});
           Mark != Marks.end() && std::get<0>(*Mark) == Next.Buffer; ++Mark) {
        auto [Buffer, Begin, End] = *Mark;
        scan({Rest.Begin, Begin}, Buffer, Next.Holder, &Next);
        Rest.Begin = std::max(Rest.Begin, End);
      }
      const Extent &Buffer = Extents[Next.Buffer];
      scan(Rest, Next.Buffer, Next.Holder, &Next,
           Buffer.FromUnzeroed && Buffer.Evidence != Shape::Vector);
    }
  }

  void settleDoubtfulClaims() {
    // Reading a buffer can add to the list.
    for (std::size_t I = 0; I < Doubtful.size(); ++I) {
      auto [Next, At] = Doubtful[I];
      const Extent &Buffer = Extents[Next.Buffer];
      if (Buffer.Claimable) {
        grant(Next);
        scanClaims();
      } else if (Buffer.FromUnzeroed && Buffer.Evidence == Shape::Doubtful &&
                 Next.Holder < Snapshot.Objects.size()) {
        Disputing.emplace(Begins[Next.Buffer], At);
      }
    }
  }

  const Registry &State;
  const Awards &Awarded;
  MemorySnapshot &Snapshot;

  std::vector<std::uintptr_t> Begins;
  std::vector<Extent> Extents;
  /// Every RunLength-th of `Begins`, which fits in the cache, and a sentinel.
  std::vector<std::uintptr_t> RunBegins;
  static constexpr std::size_t RunLength = 16;
  /// For each object, its extent and its offset there.
  std::vector<std::pair<Index, std::uint32_t>> Bodies;
  /// The extent, begin and end of each marked variable that is on the heap.
  std::set<std::tuple<Index, std::uintptr_t, std::uintptr_t>> Marks;

  std::vector<bool> Queued;
  std::vector<Index> Queue;
  std::size_t QueueHead = 0;
  std::vector<Claim> MemberClaims, Unread;
  /// Each with the address of its pointer.
  std::vector<std::pair<Claim, std::uintptr_t>> Doubtful;
  std::vector<MemorySnapshot::Edge> Edges;
};

/// Reads the memory until no claim is overruled, which adds to `Awarded`.
/// Returns the graph, and the disputes that remain.
std::pair<ObjectGraph, Awards> captureSettled(const Registry &State,
                                              Awards &Awarded,
                                              MemorySnapshot &Snapshot) {
  for (;;) {
    Snapshot.Roots.clear();
    Snapshot.Objects.clear();
    Snapshot.WeakBlocks.clear();
    Capture Pass(State, Awarded, Snapshot);
    ObjectGraph Graph = Pass.run();
    if (Pass.Overruling.empty())
      return {std::move(Graph), std::move(Pass.Disputing)};
    Awarded.merge(Pass.Overruling);
  }
}

/// The Ids of the objects that the roots reach, in order.
std::vector<std::uint64_t> reachedIds(const ObjectGraph &Graph,
                                      const MemorySnapshot &Snapshot) {
  std::vector<Index> Roots(Snapshot.Roots.size());
  std::iota(Roots.begin(), Roots.end(), Snapshot.Objects.size());
  std::vector<bool> Reached =
      reach(Graph, Snapshot.Objects.size() + Roots.size(), Roots,
            [](const MemorySnapshot::Edge &) { return true; });
  std::vector<std::uint64_t> Ids;
  for (Index Object = 0; Object < Snapshot.Objects.size(); ++Object)
    if (Reached[Object])
      Ids.push_back(Snapshot.Objects[Object].Id);
  return Ids;
}

} // namespace

ObjectGraph captureGraph(const Registry &State, MemorySnapshot &Snapshot) {
  Awards Awarded;
  auto [Graph, Disputes] = captureSettled(State, Awarded, Snapshot);
  if (Disputes.empty())
    return std::move(Graph);

  Awarded.merge(Disputes);
  MemorySnapshot Trial;
  ObjectGraph TrialGraph = captureSettled(State, Awarded, Trial).first;
  std::vector<std::uint64_t> Reached = reachedIds(Graph, Snapshot),
                             Surely = reachedIds(TrialGraph, Trial), InDoubt;
  std::set_difference(Reached.begin(), Reached.end(), Surely.begin(),
                      Surely.end(), std::back_inserter(InDoubt));
  if (!InDoubt.empty()) {
    auto Oldest = std::find_if(
        Snapshot.Objects.begin(), Snapshot.Objects.end(),
        [&](const auto &Object) { return Object.Id == InDoubt.front(); });
    std::string Others =
        InDoubt.size() > 1
            ? " and " + std::to_string(InDoubt.size() - 1) + " more"
            : "";
    Snapshot.Warnings.push_back(
        "an object of type '" + Snapshot.Sites[Oldest->Site].Type + "'" +
        Others +
        " may be leaked: the pointer that leads there may be stale, since an "
        "object points to the same heap buffer; if it is not stale, mark what "
        "it points to as a root");
  }
  return std::move(Graph);
}

} // namespace refs::detail
