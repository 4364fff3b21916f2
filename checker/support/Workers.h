//===- Workers.h - A tree of jobs, each in a process of its own -----------===//
//
// A job that has children does some work and then calls Worker::branch(). Each
// child starts as a fork of that moment. A job that crashes, or passes a limit,
// takes only its descendants with it.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SUPPORT_WORKERS_H
#define ODR_TIDY_SUPPORT_WORKERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace odr {

using JobId = size_t;
constexpr JobId NoJob = JobId(-1);

struct WorkerLimits {
  unsigned Jobs = 1;
  /// For one job. The time is by the clock, less any while it was suspended.
  unsigned Seconds = 0;
  uint64_t Bytes = 0;
  /// Fewer jobs run at once if they would not fit in this much memory.
  uint64_t TotalBytes = 0;
};

struct JobResult {
  enum class End : uint8_t {
    Finished,
    Branched,
    OutOfTime,
    OutOfMemory,
    /// By a fatal error of LLVM's, or for a reason that is not known.
    Crashed,
    /// By a signal, such as that of a stack overflow.
    Killed,
    /// Its parent did not branch, or the system refused a process.
    NotStarted,
  };

  End How = End::NotStarted;
  /// What a finished job replied. Of a crash or a refusal, the cause if known.
  std::string Reply;
  /// Of CPU time, without that of its ancestors.
  double Seconds = 0;
  uint64_t PeakBytes = 0;
};

/// A job's process, as seen from inside.
class Worker {
public:
  Worker(int Channel, const WorkerLimits &Limits);

  /// Ends the process at once, without running destructors.
  [[noreturn]] void finish(llvm::StringRef Reply);

  /// Returns once for each child of the job, in that child's process.
  JobId branch();

private:
  int Channel;
  WorkerLimits Limits;
};

/// Parents[J] is NoJob or less than J. Of the jobs that can start, the first
/// does. Start runs in a new process for each job without a parent, and must
/// not return. Done runs in this process, once for every job.
void runJobs(llvm::ArrayRef<JobId> Parents, const WorkerLimits &Limits,
             llvm::function_ref<void(JobId, Worker &)> Start,
             llvm::function_ref<void(JobId, JobResult)> Done);

/// Runs Work as a single job, whose reply is what Work returns. Whatever else
/// it does is lost with its process, be that a crash.
JobResult runInChild(llvm::function_ref<std::string()> Work, unsigned Seconds);

} // namespace odr

#endif
