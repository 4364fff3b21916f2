//===- SharedParse.h - Parsing units on from a common prefix --------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_SHAREDPARSE_H
#define ODR_TIDY_SCAN_PREFIX_SHAREDPARSE_H

#include "scan/Parse.h"
#include "scan/prefix/Plan.h"

namespace odr {

/// Parses the prefix at a root of the plan, and in forks of this process the
/// nodes below it. Each leaf replies as a PlainParser would, or gives up.
[[noreturn]] void parseShared(const ParseContext &Context,
                              llvm::ArrayRef<Task> Tasks, const Plan &Tree,
                              JobId Root, Worker &Self);

} // namespace odr

#endif
