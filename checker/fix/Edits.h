//===- Edits.h - Combining the edits of several fixes ---------------------===//

#ifndef ODR_TIDY_FIX_EDITS_H
#define ODR_TIDY_FIX_EDITS_H

#include "finding/Fix.h"
#include "llvm/ADT/ArrayRef.h"

namespace odr {

/// Sorts the edits, drops repeats and joins those that touch, so that the
/// result does not depend on the order in which they are made.
std::vector<Edit> mergeEdits(llvm::ArrayRef<Edit> Edits);

/// Whether Whole, a result of mergeEdits(), is where Part has gone.
inline bool covers(const Edit &Whole, const Edit &Part) {
  return Whole.Where.Path == Part.Where.Path && Whole.Offset <= Part.Offset &&
         Part.Offset <= Whole.Offset + Whole.Length;
}

std::vector<Edit> editsOf(llvm::ArrayRef<Fix> Fixes);

} // namespace odr

#endif
