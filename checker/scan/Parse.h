//===- Parse.h - What a worker does with its part of a plan ---------------===//

#ifndef ODR_TIDY_SCAN_PARSE_H
#define ODR_TIDY_SCAN_PARSE_H

#include "scan/Cache.h"
#include "scan/Plan.h"

namespace odr {

/// All that workers need. They inherit it from the coordinator.
struct Assignment {
  llvm::ArrayRef<Task> Tasks;
  const Plan &Steps;
  const ExtractOptions &Extract;
  const Overlays &Edits;
  const Cache &Store;
};

/// Parses a root of the plan, and in forks of this process the nodes below it.
/// Each leaf stores its result in the cache, and replies with an Outcome.
[[noreturn]] void parse(const Assignment &Work, JobId Root, Worker &Self);

} // namespace odr

#endif
