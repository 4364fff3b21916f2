//===- Index.h - Who says what about each entity --------------------------===//
//
// A fact that many units share is stored once, as a few hashes and the list of
// those units. Nearly every entity turns out to have one meaning, and is never
// looked at again.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_ANALYSIS_INDEX_H
#define ODR_TIDY_ANALYSIS_INDEX_H

#include "summary/LinkGraph.h"
#include "summary/Summary.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"

namespace odr {

/// Units are added in order, and neighbours tend to agree, so it keeps runs.
class UnitSet {
public:
  void add(UnitId Unit);
  bool contains(UnitId Unit) const;
  UnitId front() const { return Runs.front().first; }

  template <class Visitor> void forEach(Visitor Visit) const {
    for (auto [First, Last] : Runs)
      for (UnitId Unit : llvm::seq_inclusive(First, Last))
        Visit(Unit);
  }

private:
  llvm::SmallVector<std::pair<UnitId, UnitId>, 1> Runs;
};

/// The units that agree on an entity, and came by it in the same circumstances.
struct Variant {
  uint64_t Meaning = 0;
  uint64_t Circumstances = 0;
  /// The template as it is written, and as a member of the entity's class.
  Key Template = 0, MemberTemplate = 0;
  Key Pattern = 0;
  UnitSet Units;
  Origin From = Origin::Written;
  /// Its arguments were complete, and nothing later in the unit changed it.
  bool Settled = true;
};

struct Index {
  void add(UnitId Unit, const Summary &S);

  /// In the order of first appearance, which makes every result repeatable.
  llvm::MapVector<Key, llvm::SmallVector<Variant, 1>> Entities;
  /// The partial specializations of each template, and who declares them.
  llvm::DenseMap<Key, llvm::MapVector<Key, UnitSet>> OffersByTemplate;
  /// The units in which each entity has a Revision.
  llvm::MapVector<Key, UnitSet> Revised;
  /// The user's specializations that are beside none of their owners.
  llvm::MapVector<Key, UnitSet> Stray;
  std::vector<UnitId> Mains;
};

} // namespace odr

#endif
