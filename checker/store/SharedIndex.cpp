//===- SharedIndex.cpp - The claims of all units checked so far, on disk --===//

#include "store/SharedIndex.h"
#include "support/FolderLock.h"
#include <map>
#include <set>

using namespace llvm;

namespace odr {

static Key nameOfLevel(size_t Level) { return mix(mix(1, "index"), Level); }

Error SharedIndex::exchange(ArrayRef<UnitId> Own, Key SummaryHash,
                            ArrayRef<Claim> Claims, ArrayRef<UnitId> Peers) {
  assert(Stack.empty() && "claims are exchanged once");
  std::vector<Claimant> Makers;
  Makers.reserve(Own.size());
  for (UnitId Id : Own)
    Makers.push_back({Units[Id].Name, Units[Id].Command, SummaryHash});
  Segment New = Segment::of(Makers, Claims);

  FolderLock Lock(Folder, "index");
  // An empty entry tops the stack. A damaged one does too, and the units above
  // it then count as not checked yet.
  for (InputChecker NoInputs;;) {
    std::string Bytes =
        Store.load(nameOfLevel(Stack.size()), NoInputs).value_or("");
    if (Bytes.empty())
      break;
    Stack.emplace_back(std::move(Bytes));
  }
  Error Failure =
      Lock.fault() ? errorCodeToError(Lock.fault()) : push(std::move(New));
  identify(Peers);
  return Failure;
}

Error SharedIndex::push(Segment New) {
  size_t Level = Stack.size(), Size = New.bytes().size();
  while (Level && Stack[Level - 1].bytes().size() <= 2 * Size)
    Size += Stack[--Level].bytes().size();
  Stack.push_back(std::move(New));

  std::set<Key> Names;
  for (const Claimant &Unit : Units)
    Names.insert(Unit.Name);
  Stack[Level] = Segment::merge(ArrayRef(Stack).drop_front(Level),
                                [&](Key Name) { return Names.count(Name); });
  Stack.erase(Stack.begin() + Level + 1, Stack.end());

  if (Level == 0)
    Store.prune(DefaultCacheBytes);
  // In this order, a process that is killed leaves no old claim above a new.
  if (Error Failure = Store.store(nameOfLevel(Level + 1), {}, ""))
    return Failure;
  return Store.store(nameOfLevel(Level), {}, Stack[Level].bytes());
}

void SharedIndex::identify(ArrayRef<UnitId> Peers) {
  std::map<Key, UnitId> Unmet;
  for (UnitId Id : Peers)
    Unmet[Units[Id].Name] = Id;
  PeerAt.resize(Stack.size());
  for (auto [Part, PeerOf] : reverse(zip(Stack, PeerAt))) {
    for (const Claimant &Who : Part.claimants()) {
      auto Newest = Unmet.extract(Who.Name);
      PeerOf.emplace_back();
      if (Newest && Who.Command == Units[Newest.mapped()].Command) {
        PeerOf.back() = Newest.mapped();
        SummaryHashes[Newest.mapped()] = Who.SummaryHash;
      }
    }
  }
}

std::vector<SharedClaim>
SharedIndex::lookUp(Key Topic, function_ref<bool(const Claim &)> Wanted) const {
  std::map<decltype(Claim().order()), SharedClaim> Found;
  for (size_t Level = 0; Level < Stack.size(); ++Level) {
    for (auto [Row, End] = Stack[Level].find(Topic); Row < End; ++Row) {
      Claim What = Stack[Level].claim(Row);
      if (Wanted && !Wanted(What))
        continue;
      SharedClaim &Entry = Found[What.order()];
      Entry.What = What;
      Stack[Level].forEachClaimant(Row, [&](size_t Position) {
        if (std::optional<UnitId> Peer = PeerAt[Level][Position])
          Entry.Units.push_back(*Peer);
      });
    }
  }

  std::vector<SharedClaim> Result;
  for (SharedClaim &Entry : make_second_range(Found)) {
    sort(Entry.Units);
    if (!Entry.Units.empty())
      Result.push_back(std::move(Entry));
  }
  return Result;
}

} // namespace odr
