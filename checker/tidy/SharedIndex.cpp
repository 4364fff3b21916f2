//===- SharedIndex.cpp - The claims of all units checked so far, on disk --===//

#include "tidy/SharedIndex.h"
#include "scan/Scan.h"
#include "tidy/FolderLock.h"
#include <map>
#include <set>

using namespace llvm;

namespace odr {

static Key nameOfLevel(size_t Level) { return mix(mix(1, "index"), Level); }

Error SharedIndex::exchange(ArrayRef<Claim> Claims, Key Edition) {
  std::vector<Claimant> Own;
  Own.reserve(M.Own.size());
  for (UnitId Id : M.Own)
    Own.push_back({nameInCache(M.P.Units[Id]), M.commandKey(Id), Edition});
  Segment New = Segment::of(Own, Claims);

  FolderLock Lock(M.CacheFolder, "index");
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
  identifyPeers();
  return Failure;
}

Error SharedIndex::push(Segment New) {
  size_t Level = Stack.size(), Size = New.bytes().size();
  while (Level && Stack[Level - 1].bytes().size() <= 2 * Size)
    Size += Stack[--Level].bytes().size();
  Stack.push_back(std::move(New));

  std::set<Key> Names;
  for (const Unit &U : M.P.Units)
    Names.insert(nameInCache(U));
  Stack[Level] = Segment::merge(ArrayRef(Stack).drop_front(Level),
                                [&](Key Name) { return Names.count(Name); });
  Stack.erase(Stack.begin() + Level + 1, Stack.end());

  if (Level == 0)
    Store.prune(ScanOptions().CacheBytes);
  // In this order, a process that is killed leaves no old claim above a new.
  if (Error Failure = Store.store(nameOfLevel(Level + 1), {}, ""))
    return Failure;
  return Store.store(nameOfLevel(Level), {}, Stack[Level].bytes());
}

void SharedIndex::identifyPeers() {
  std::map<Key, UnitId> Unmet;
  for (UnitId Id : M.Peers)
    Unmet[nameInCache(M.P.Units[Id])] = Id;
  Editions.resize(M.P.Units.size());
  PeerAt.resize(Stack.size());
  for (auto [Part, Peers] : reverse(zip(Stack, PeerAt))) {
    for (const Claimant &Who : Part.claimants()) {
      auto Newest = Unmet.extract(Who.Name);
      Peers.emplace_back();
      if (Newest && Who.Command == M.commandKey(Newest.mapped())) {
        Peers.back() = Newest.mapped();
        Editions[Newest.mapped()] = Who.Edition;
      }
    }
  }
}

std::vector<SharedIndex::Match>
SharedIndex::lookUp(Key Topic, function_ref<bool(const Claim &)> Wanted) const {
  std::map<decltype(Claim().order()), Match> Found;
  for (size_t Level = 0; Level < Stack.size(); ++Level) {
    for (auto [Row, End] = Stack[Level].find(Topic); Row < End; ++Row) {
      Claim What = Stack[Level].claim(Row);
      if (Wanted && !Wanted(What))
        continue;
      Match &Entry = Found[What.order()];
      Entry.What = What;
      Stack[Level].forEachClaimant(Row, [&](size_t Position) {
        if (std::optional<UnitId> Peer = PeerAt[Level][Position])
          Entry.Peers.push_back(*Peer);
      });
    }
  }

  std::vector<Match> Result;
  for (Match &Entry : make_second_range(Found)) {
    sort(Entry.Peers);
    if (!Entry.Peers.empty())
      Result.push_back(std::move(Entry));
  }
  return Result;
}

} // namespace odr
