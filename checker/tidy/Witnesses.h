//===- Witnesses.h - The few summaries that a unit must be compared with --===//
//
// A peer matters if it gives one of the unit's entities another meaning, or if
// one of the two has a partial specialization of a template that the other
// instantiates without it. Peers that say the same are interchangeable, so one
// speaks for them all.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_TIDY_WITNESSES_H
#define ODR_TIDY_TIDY_WITNESSES_H

#include "analysis/Index.h"
#include "tidy/SharedIndex.h"
#include <map>
#include <set>

namespace odr {

/// What clang-tidy's parse has yielded.
struct ParsedUnit {
  Summary Facts;
  InputList Inputs;
  /// The absolute paths of the files that it read.
  std::vector<std::string> Files;
};

class Witnesses {
public:
  /// Publishes the unit, and then reads the summaries that it needs.
  Witnesses(const Membership &M, const ParsedUnit &Own);

  /// Encoded, and up to date. Those of the own units are among them.
  const std::map<UnitId, std::string> &summaries() const { return Chosen; }

  /// Whether a probe's question is this unit's to ask.
  bool concerns(Key Instantiation, Key Partial) const;

  /// Reads the summary of a peer that has both, and so makes the probe
  /// needless. Returns false if there is no such summary left to read.
  bool addPrecedent(Key Instantiation, Key Partial);

  /// The peers that can be linked with the unit, as far as is known.
  size_t peerCount() const { return M.Peers.size() - Rivals; }
  /// The peers among them whose claims were whole and up to date.
  size_t comparedCount() const;

  /// Why the unit could not be published. Empty if it was.
  llvm::StringRef failure() const { return Failure; }

private:
  void publish(const ParsedUnit &Own);
  void dismissPeers(bool DefinesMain);
  void coverEntities();
  void coverOffers();
  bool isFirstToOffer(Key Partial) const;
  /// Makes sure that one of the peers is chosen, if any is up to date.
  void cover(llvm::ArrayRef<UnitId> Peers);
  std::optional<std::string> read(UnitId Peer);
  std::vector<UnitId> claimants(Key Topic) const;

  const Membership &M;
  Cache Store;
  SharedIndex Shared;
  InputChecker Checker;
  /// Of the own unit alone.
  Index Claims;
  std::set<Key> Offered;
  /// The partial specializations whose effect on peers this unit examines.
  std::set<Key> Sponsored;

  std::map<UnitId, std::string> Chosen;
  /// The peers whose claims stand, as far as is known.
  std::set<UnitId> Current;
  /// The peers that share an image with the unit.
  std::set<UnitId> Near;
  /// The peers that define main(), sorted.
  std::vector<UnitId> Mains;
  /// The peers that are out because they define main() as the unit does.
  size_t Rivals = 0;
  std::string Failure;
};

} // namespace odr

#endif
