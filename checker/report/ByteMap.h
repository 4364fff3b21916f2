//===- ByteMap.h - Layouts of one type, aligned for drawing side by side --===//

#ifndef ODR_TIDY_REPORT_BYTEMAP_H
#define ODR_TIDY_REPORT_BYTEMAP_H

#include "finding/Finding.h"
#include "llvm/ADT/ArrayRef.h"

namespace odr {

constexpr unsigned BytesPerRow = 8;

/// Neighbouring bytes of one row that have the same use.
struct ByteRun {
  enum class Use {
    /// Of several fields if they are bit-fields or members of a union.
    Field,
    Padding,
    /// Past the end of the object, where the largest layout has Fields.
    Overflow,
    /// Past the end of every layout.
    Outside,
  };

  Use Kind = Use::Outside;
  uint64_t Offset = 0;
  unsigned Length = 0;
  std::vector<const FieldLayout *> Fields;
};

struct ByteRow {
  uint64_t Offset = 0;
  /// The bytes left out before this row, in which nothing begins or ends.
  uint64_t Skipped = 0;
  /// For each layout, runs that fill the row.
  std::vector<std::vector<ByteRun>> Runs;
};

/// The number of rows grows with the number of fields, not with the size.
std::vector<ByteRow> mapBytes(llvm::ArrayRef<const TypeLayout *> Layouts);

} // namespace odr

#endif
