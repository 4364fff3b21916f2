//===- Segment.h - A sorted table of claims, and of who makes them --------===//

#ifndef ODR_TIDY_STORE_SEGMENT_H
#define ODR_TIDY_STORE_SEGMENT_H

#include "summary/Claim.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace odr {

/// A unit, as it was when it made its claims.
struct Claimant {
  /// A hash of its name.
  Key Name = 0;
  Key Command = 0;
  /// A hash of its summary.
  Key SummaryHash = 0;
};

/// Is searched in its encoded form. A claim that many make is stored once.
class Segment {
public:
  /// Bytes is a result of bytes(); the cache's checksum vouches for that.
  explicit Segment(std::string Bytes) : Bytes(std::move(Bytes)) {}

  /// All the claimants make all the claims.
  static Segment of(llvm::ArrayRef<Claimant> Claimants,
                    llvm::ArrayRef<Claim> Claims);

  /// Parts run from old to new. Of claimants with one name, the newest stays,
  /// and that only if it Exists.
  static Segment merge(llvm::ArrayRef<Segment> Parts,
                       llvm::function_ref<bool(Key Name)> Exists);

  llvm::StringRef bytes() const { return Bytes; }
  std::vector<Claimant> claimants() const;

  /// The rows of the claims about Topic, as a half-open range.
  std::pair<size_t, size_t> find(Key Topic) const;
  Claim claim(size_t Row) const;
  /// Visits the positions in claimants() of those who make a claim.
  void forEachClaimant(size_t Row,
                       llvm::function_ref<void(size_t)> Visit) const;

private:
  std::string Bytes;
};

} // namespace odr

#endif
