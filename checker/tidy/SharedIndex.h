//===- SharedIndex.h - The claims of all units checked so far, on disk ----===//
//
// The index is a stack of segments, each less than half the size of the one
// below, so that it stays shallow and a unit rewrites little of it. A unit adds
// its claims and reads the others' under one lock: of any two units, the later
// sees the earlier.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_TIDY_SHAREDINDEX_H
#define ODR_TIDY_TIDY_SHAREDINDEX_H

#include "scan/Cache.h"
#include "tidy/Membership.h"
#include "tidy/Segment.h"

namespace odr {

/// The name of a unit in the index, and of its summary in the cache.
inline Key nameInCache(const Unit &U) { return mix(0, U.Name); }

class SharedIndex {
public:
  SharedIndex(const Membership &M, const Cache &Store) : M(M), Store(Store) {}

  /// Makes Claims those of the own units, and reads the index. If this fails,
  /// the claims of others can still be looked up.
  llvm::Error exchange(llvm::ArrayRef<Claim> Claims, Key Edition);

  /// The hash of the summary behind a peer's claims. There is none if it has
  /// made no claims with the command that it has now.
  std::optional<Key> editionOf(UnitId Peer) const { return Editions[Peer]; }

  struct Match {
    Claim What;
    /// Sorted, and not empty. Each has an edition.
    std::vector<UnitId> Peers;
  };

  /// The claims of peers about a topic, less those that are not Wanted.
  std::vector<Match>
  lookUp(Key Topic,
         llvm::function_ref<bool(const Claim &)> Wanted = nullptr) const;

private:
  llvm::Error push(Segment New);
  void identifyPeers();

  const Membership &M;
  const Cache &Store;
  /// From old to new.
  std::vector<Segment> Stack;
  /// For each claimant of each segment, the peer that it still speaks for.
  std::vector<std::vector<std::optional<UnitId>>> PeerAt;
  std::vector<std::optional<Key>> Editions;
};

} // namespace odr

#endif
