//===- SharedIndex.h - The claims of all units checked so far, on disk ----===//
//
// The index is a stack of segments, each less than half the size of the one
// below, so that it stays shallow and a unit rewrites little of it. A unit adds
// its claims and reads the others' under one lock: of any two units, the later
// sees the earlier.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_STORE_SHAREDINDEX_H
#define ODR_TIDY_STORE_SHAREDINDEX_H

#include "store/Cache.h"
#include "store/Segment.h"

namespace odr {

class SharedIndex {
public:
  /// Units has the names and the present commands of all the units of the
  /// project, by UnitId. Store must be the cache in Folder.
  SharedIndex(std::string Folder, const Cache &Store,
              std::vector<Claimant> Units)
      : Folder(std::move(Folder)), Store(Store), Units(std::move(Units)),
        SummaryHashes(this->Units.size()) {}

  /// Makes Claims those of the units Own, and reads those of Peers. If this
  /// fails, the claims of the peers can still be looked up.
  llvm::Error exchange(llvm::ArrayRef<UnitId> Own, Key SummaryHash,
                       llvm::ArrayRef<Claim> Claims,
                       llvm::ArrayRef<UnitId> Peers);

  /// The hash of the summary behind a peer's claims. There is none if it has
  /// made no claims with the command that it has now.
  std::optional<Key> summaryHashOf(UnitId Peer) const {
    return SummaryHashes[Peer];
  }

  /// The claims of peers about a topic, less those that are not Wanted.
  std::vector<SharedClaim>
  lookUp(Key Topic,
         llvm::function_ref<bool(const Claim &)> Wanted = nullptr) const;

private:
  llvm::Error push(Segment New);
  void identify(llvm::ArrayRef<UnitId> Peers);

  std::string Folder;
  const Cache &Store;
  std::vector<Claimant> Units;
  /// From old to new.
  std::vector<Segment> Stack;
  /// For each claimant of each segment, the peer that it still speaks for.
  std::vector<std::vector<std::optional<UnitId>>> PeerAt;
  std::vector<std::optional<Key>> SummaryHashes;
};

} // namespace odr

#endif
