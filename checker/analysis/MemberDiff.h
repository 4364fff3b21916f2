//===- MemberDiff.h - Differences in access and in declared members -------===//

#ifndef ODR_TIDY_ANALYSIS_MEMBERDIFF_H
#define ODR_TIDY_ANALYSIS_MEMBERDIFF_H

#include "analysis/DefinitionDiff.h"

namespace odr {

/// The first member with another access, result type or storage class, or that
/// only one of two classes declares. It is for definitions whose tokens differ.
Mismatch<Part> memberMismatch(Side A, Side B);

/// What partMismatch() finds or else, if the layouts agree, memberMismatch().
Mismatch<Part> firstDifference(Side A, Side B);

} // namespace odr

#endif
