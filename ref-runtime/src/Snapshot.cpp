// Takes a snapshot, totals it, and compares two.
#include "ObjectGraph.h"

#include <algorithm>

namespace refs {
namespace {

using detail::Index;
using detail::None;

bool seesOperatorNew() {
  void *Probe = ::operator new(1);
  detail::HiddenAddress Address(Probe);
  bool Seen = detail::LockedRegistry()->Allocations.count(Address) != 0;
  ::operator delete(Probe);
  return Seen;
}

/// Totals the sites, drops those with nothing left, and puts the largest first.
void totalSites(MemorySnapshot &Snapshot) {
  std::vector<MemorySnapshot::Site> All = std::move(Snapshot.Sites);
  std::vector<bool> Used(All.size());
  for (const MemorySnapshot::Object &Object : Snapshot.Objects) {
    ++All[Object.Site].Count;
    All[Object.Site].Bytes += Object.OwnBytes;
    Used[Object.Site] = true;
  }
  for (const MemorySnapshot::WeakBlock &Block : Snapshot.WeakBlocks)
    Used[Block.Site] = true;

  std::vector<Index> Order(All.size()), Renumbered(All.size(), None);
  std::iota(Order.begin(), Order.end(), 0);
  std::sort(Order.begin(), Order.end(), [&](Index A, Index B) {
    return std::tie(All[B].Bytes, All[A].File, All[A].Line, All[A].Type) <
           std::tie(All[A].Bytes, All[B].File, All[B].Line, All[B].Type);
  });
  Snapshot.Sites.clear();
  for (Index Old : Order) {
    if (Used[Old]) {
      Renumbered[Old] = Snapshot.Sites.size();
      Snapshot.Sites.push_back(std::move(All[Old]));
    }
  }
  for (MemorySnapshot::Object &Object : Snapshot.Objects)
    Object.Site = Renumbered[Object.Site];
  for (MemorySnapshot::WeakBlock &Block : Snapshot.WeakBlocks)
    Block.Site = Renumbered[Block.Site];
}

void totalTypes(MemorySnapshot &Snapshot) {
  std::map<std::string, MemorySnapshot::TypeTotal> ByName;
  for (const MemorySnapshot::Site &Site : Snapshot.Sites) {
    MemorySnapshot::TypeTotal &Total = ByName[Site.Type];
    Total = {Site.Type, Total.Count + Site.Count, Total.Bytes + Site.Bytes};
  }
  for (auto &[Name, Total] : ByName)
    if (Total.Count > 0)
      Snapshot.Types.push_back(std::move(Total));
  std::sort(Snapshot.Types.begin(), Snapshot.Types.end(),
            [](const auto &A, const auto &B) {
              return std::tie(B.Bytes, A.Type) < std::tie(A.Bytes, B.Type);
            });
}

} // namespace

MemorySnapshot takeMemorySnapshot() {
  bool SeesBuffers = seesOperatorNew();
  // Untracked, a snapshot adds nothing to the object that stores it.
  detail::OwnAllocations Own;
  MemorySnapshot Snapshot;
  if (!SeesBuffers)
    Snapshot.Warnings.emplace_back(
        "operator new has been replaced, so objects held through containers "
        "look leaked; call refs::trackBuffer and refs::untrackBuffer from it");
  detail::ObjectGraph Graph =
      detail::captureGraph(*detail::LockedRegistry(), Snapshot);
  detail::analyzeOwnership(Graph, Snapshot);
  totalSites(Snapshot);
  totalTypes(Snapshot);
  return Snapshot;
}

std::vector<MemoryChange> memoryChanges(const MemorySnapshot &Earlier,
                                        const MemorySnapshot &Later) {
  std::map<std::tuple<std::string, unsigned, std::string>, MemoryChange> BySite;
  auto ChangesFor = [&](const MemorySnapshot &Snapshot, int Sign) {
    std::vector<MemoryChange *> Changes;
    for (const MemorySnapshot::Site &Site : Snapshot.Sites) {
      MemoryChange &Change =
          BySite
              .try_emplace({Site.File, Site.Line, Site.Type},
                           MemoryChange{Site.Type, Site.File, Site.Line})
              .first->second;
      Change.Bytes += Sign * static_cast<std::int64_t>(Site.Bytes);
      Changes.push_back(&Change);
    }
    return Changes;
  };
  std::vector<MemoryChange *> Before = ChangesFor(Earlier, -1);
  std::vector<MemoryChange *> After = ChangesFor(Later, 1);

  // Both lists are in order of Id.
  auto Old = Earlier.Objects.begin(), OldEnd = Earlier.Objects.end();
  for (const MemorySnapshot::Object &New : Later.Objects) {
    for (; Old != OldEnd && Old->Id < New.Id; ++Old)
      ++Before[Old->Site]->Destroyed;
    if (Old != OldEnd && Old->Id == New.Id)
      ++Old;
    else
      ++After[New.Site]->Created;
  }
  for (; Old != OldEnd; ++Old)
    ++Before[Old->Site]->Destroyed;

  std::vector<MemoryChange> Changes;
  for (auto &[Key, Change] : BySite)
    if (Change.Created || Change.Destroyed || Change.Bytes)
      Changes.push_back(std::move(Change));
  std::sort(Changes.begin(), Changes.end(), [](const auto &A, const auto &B) {
    return std::tie(B.Bytes, A.File, A.Line, A.Type) <
           std::tie(A.Bytes, B.File, B.Line, B.Type);
  });
  return Changes;
}

} // namespace refs
