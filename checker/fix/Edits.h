//===- Edits.h - Combining the edits of several fixes ---------------------===//

#ifndef ODR_TIDY_FIX_EDITS_H
#define ODR_TIDY_FIX_EDITS_H

#include "report/Fix.h"
#include "llvm/ADT/ArrayRef.h"

namespace odr {

/// Sorts the edits, drops repeats and joins those that touch, so that the
/// result does not depend on the order in which they are made.
std::vector<Edit> mergeEdits(llvm::ArrayRef<Edit> Edits);

std::vector<Edit> editsOf(llvm::ArrayRef<Fix> Fixes);

} // namespace odr

#endif
