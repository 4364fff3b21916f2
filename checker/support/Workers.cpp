//===- Workers.cpp - A tree of jobs, each in a process of its own ---------===//
//
// Every job has a socket to the coordinator, and sends one report on it; a
// socket that closes without one is a crash. To start the child of a job that
// has branched, the coordinator passes that job a new socket and the child's
// number. Each process polices its own limits from a timer, and exits when the
// coordinator's end of its socket closes.
//
//===----------------------------------------------------------------------===//

#include "support/Workers.h"
#include "support/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <set>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace odr {
namespace {

using End = JobResult::End;

constexpr unsigned TicksPerSecond = 20;
/// What a job is taken to need until some have finished.
constexpr uint64_t AssumedJobBytes = uint64_t(512) << 20;

/// Size bytes of reply follow it.
struct Report {
  uint64_t How;
  double Seconds;
  uint64_t PeakBytes;
  uint64_t Size;
};

/// What the timer's signal handler needs. Only workers touch it.
struct {
  std::atomic<int> Channel;
  std::atomic<uint64_t> TicksLeft, MaxBytes;
} Watchdog;

uint64_t peakBytes() {
  rusage Usage = {};
  getrusage(RUSAGE_SELF, &Usage);
  return uint64_t(Usage.ru_maxrss) * 1024;
}

void sendAll(int Channel, const char *Data, size_t Size) {
  while (Size) {
    ssize_t Sent =
        sys::RetryAfterSignal(-1, send, Channel, Data, Size, MSG_NOSIGNAL);
    if (Sent < 0)
      _exit(1);
    Data += Sent;
    Size -= Sent;
  }
}

bool receiveAll(int Channel, char *Data, size_t Size) {
  while (Size) {
    ssize_t Got = sys::RetryAfterSignal(-1, read, Channel, Data, Size);
    if (Got <= 0)
      return false;
    Data += Got;
    Size -= Got;
  }
  return true;
}

void setTimer(suseconds_t Microseconds) {
  itimerval Timer = {{0, Microseconds}, {0, Microseconds}};
  setitimer(ITIMER_REAL, &Timer, nullptr);
}

void report(int Channel, End How, StringRef Reply = {}) {
  setTimer(0);
  Report R = {uint64_t(How), cpuSeconds(), peakBytes(), Reply.size()};
  sendAll(Channel, reinterpret_cast<const char *>(&R), sizeof(R));
  sendAll(Channel, Reply.data(), Reply.size());
}

[[noreturn]] void reportAndExit(End How, StringRef Reply = {}) {
  report(Watchdog.Channel, How, Reply);
  _exit(0);
}

void onTick(int) {
  int SavedErrno = errno;
  pollfd Coordinator = {Watchdog.Channel, 0, 0};
  if (poll(&Coordinator, 1, 0) > 0)
    _exit(1);
  if (peakBytes() > Watchdog.MaxBytes)
    reportAndExit(End::OutOfMemory);
  if (--Watchdog.TicksLeft == 0)
    reportAndExit(End::OutOfTime);
  errno = SavedErrno;
}

void startWatchdog(int Channel, const WorkerLimits &Limits) {
  Watchdog.Channel = Channel;
  Watchdog.TicksLeft = uint64_t(Limits.Seconds) * TicksPerSecond;
  Watchdog.MaxBytes = Limits.Bytes ? Limits.Bytes : UINT64_MAX;
  setTimer(1'000'000 / TicksPerSecond);
}

/// Drops what a worker must not inherit: the host's streams, and its handlers,
/// which would print a stack dump and delete the host's output files.
void detachFromHost() {
  int Null = open("/dev/null", O_RDWR);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Null, Stream);
  // What the host ignores stays ignored: under nohup, workers must outlast the
  // terminal as the host does.
  for (int Signal = 1; Signal < NSIG; ++Signal)
    if (signal(Signal, SIG_IGN) != SIG_IGN || Signal == SIGCHLD)
      signal(Signal, SIG_DFL);
  // A cache entry that passes the limit on file size is a failed write.
  signal(SIGXFSZ, SIG_IGN);
  rlimit NoCoreFile = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);

  struct sigaction Action = {};
  Action.sa_handler = onTick;
  Action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &Action, nullptr);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);

  remove_fatal_error_handler();
  install_fatal_error_handler([](void *, const char *Reason, bool) {
    reportAndExit(End::Crashed, Reason);
  });
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { reportAndExit(End::OutOfMemory); });
  std::set_new_handler([] { reportAndExit(End::OutOfMemory); });
}

/// A message that carries the number of a job, and its socket.
class Order {
public:
  explicit Order(JobId Job = NoJob) : Job(Job) {
    Header.msg_iov = &Data;
    Header.msg_iovlen = 1;
    Header.msg_control = Control;
    Header.msg_controllen = sizeof(Control);
  }

  bool send(int To, int Socket) {
    cmsghdr *Rights = CMSG_FIRSTHDR(&Header);
    Rights->cmsg_level = SOL_SOCKET;
    Rights->cmsg_type = SCM_RIGHTS;
    Rights->cmsg_len = CMSG_LEN(sizeof(int));
    std::memcpy(CMSG_DATA(Rights), &Socket, sizeof(int));
    return sys::RetryAfterSignal(-1, sendmsg, To, &Header, MSG_NOSIGNAL) > 0;
  }

  /// Returns the socket, or -1 if there are no more orders.
  int receive(int From) {
    int Socket = -1;
    if (sys::RetryAfterSignal(-1, recvmsg, From, &Header, 0) > 0)
      if (cmsghdr *Rights = CMSG_FIRSTHDR(&Header))
        std::memcpy(&Socket, CMSG_DATA(Rights), sizeof(int));
    return Socket;
  }

  JobId job() const { return Job; }

private:
  JobId Job;
  iovec Data = {&Job, sizeof(Job)};
  alignas(cmsghdr) char Control[CMSG_SPACE(sizeof(int))] = {};
  msghdr Header = {};
};

class Coordinator {
public:
  Coordinator(ArrayRef<JobId> Parents, const WorkerLimits &Limits,
              function_ref<void(JobId, Worker &)> Start,
              function_ref<void(JobId, JobResult)> Done)
      : Parents(Parents), Limits(Limits), Start(Start), Done(Done),
        Children(Parents.size()) {
    for (auto [Job, Parent] : enumerate(Parents)) {
      assert((Parent == NoJob || Parent < Job) && "a parent comes first");
      if (Parent == NoJob)
        Ready.insert(Job);
      else
        Children[Parent].push_back(Job);
    }
  }

  void run() {
    while (!Ready.empty() || !Running.empty()) {
      while (!Ready.empty() && hasRoom() && startNext())
        ;
      if (!Running.empty())
        awaitReports();
      erase_if(Exiting,
               [](pid_t P) { return waitpid(P, nullptr, WNOHANG) != 0; });
    }
    for (pid_t Process : Exiting)
      sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  }

private:
  struct RunningJob {
    JobId Job;
    int Channel;
    /// Zero unless it is a child of this process.
    pid_t Process;
  };
  struct BranchedJob {
    int Channel;
    size_t ChildrenLeft;
  };

  bool hasRoom() const {
    if (Running.empty())
      return true;
    // Half as much again as the mean leaves room for jobs that have branched.
    uint64_t Each = Measured ? PeakSum / Measured * 3 / 2 : AssumedJobBytes;
    return Running.size() < Limits.Jobs &&
           (!Limits.TotalBytes ||
            (Running.size() + 1) * Each <= Limits.TotalBytes);
  }

  /// Returns false if the job has to wait for another to finish.
  bool startNext() {
    JobId Job = *Ready.begin(), Parent = Parents[Job];
    int Ends[2] = {-1, -1};
    pid_t Process = 0;
    bool Started = socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) == 0;
    if (Started && Parent != NoJob) {
      Started = Order(Job).send(Branched.at(Parent).Channel, Ends[1]);
    } else if (Started) {
      Process = fork();
      if (Process == 0)
        becomeWorker(Job, Ends);
      Started = Process > 0;
    }
    int Cause = errno;
    close(Ends[1]);
    if (Started) {
      Running.push_back({Job, Ends[0], Process});
    } else {
      close(Ends[0]);
      if (!Running.empty())
        return false;
      conclude(Job, {End::NotStarted, sys::StrError(Cause)});
    }
    Ready.erase(Job);
    if (Parent != NoJob && --Branched.at(Parent).ChildrenLeft == 0) {
      close(Branched.at(Parent).Channel);
      Branched.erase(Parent);
    }
    return true;
  }

  [[noreturn]] void becomeWorker(JobId Job, const int Ends[2]) {
    close(Ends[0]);
    for (const RunningJob &Other : Running)
      close(Other.Channel);
    for (const auto &Other : Branched)
      close(Other.second.Channel);
    // If the host had closed a standard stream, the socket has its number.
    int Channel = fcntl(Ends[1], F_DUPFD, STDERR_FILENO + 1);
    close(Ends[1]);
    detachFromHost();
    Worker Self(Channel, Limits);
    Start(Job, Self);
    _exit(1);
  }

  void awaitReports() {
    std::vector<pollfd> Sockets;
    Sockets.reserve(Running.size());
    for (const RunningJob &R : Running)
      Sockets.push_back({R.Channel, POLLIN, 0});
    if (poll(Sockets.data(), Sockets.size(), -1) <= 0)
      return;
    for (size_t I = Sockets.size(); I--;) {
      if (!Sockets[I].revents)
        continue;
      RunningJob R = Running[I];
      Running.erase(Running.begin() + I);
      JobResult Result = receive(R);
      if (Result.How == End::Branched && !Children[R.Job].empty())
        Branched[R.Job] = {R.Channel, Children[R.Job].size()};
      else
        close(R.Channel);
      conclude(R.Job, std::move(Result));
    }
  }

  JobResult receive(const RunningJob &R) {
    Report Header;
    if (receiveAll(R.Channel, reinterpret_cast<char *>(&Header),
                   sizeof(Header))) {
      JobResult Result = {End(Header.How), std::string(Header.Size, '\0'),
                          Header.Seconds, Header.PeakBytes};
      if (receiveAll(R.Channel, Result.Reply.data(), Header.Size)) {
        PeakSum += Header.PeakBytes;
        ++Measured;
        if (R.Process)
          Exiting.push_back(R.Process);
        return Result;
      }
    }
    int Status = 0;
    if (R.Process)
      sys::RetryAfterSignal(-1, waitpid, R.Process, &Status, 0);
    if (WIFSIGNALED(Status))
      return {End::Killed, strsignal(WTERMSIG(Status))};
    return {End::Crashed, ""};
  }

  void conclude(JobId Job, JobResult Result) {
    bool ChildrenCanStart = Result.How == End::Branched;
    Done(Job, std::move(Result));
    for (JobId Child : Children[Job]) {
      if (ChildrenCanStart)
        Ready.insert(Child);
      else
        conclude(Child, {});
    }
  }

  ArrayRef<JobId> Parents;
  const WorkerLimits &Limits;
  function_ref<void(JobId, Worker &)> Start;
  function_ref<void(JobId, JobResult)> Done;

  std::vector<std::vector<JobId>> Children;
  std::set<JobId> Ready;
  std::vector<RunningJob> Running;
  std::map<JobId, BranchedJob> Branched;
  /// Waiting for these at once would leave a core idle.
  std::vector<pid_t> Exiting;
  uint64_t PeakSum = 0, Measured = 0;
};

} // namespace

Worker::Worker(int Channel, const WorkerLimits &Limits)
    : Channel(Channel), Limits(Limits) {
  startWatchdog(Channel, Limits);
}

void Worker::finish(StringRef Reply) { reportAndExit(End::Finished, Reply); }

JobId Worker::branch() {
  report(Channel, End::Branched);
  for (;;) {
    Order Next;
    int Socket = Next.receive(Channel);
    if (Socket < 0)
      break;
    if (fork() == 0) {
      close(std::exchange(Channel, Socket));
      startWatchdog(Channel, Limits);
      return Next.job();
    }
    close(Socket);
    while (waitpid(-1, nullptr, WNOHANG) > 0)
      ;
  }
  close(Channel);
  // Waiting adds the children's CPU time to that of the whole run.
  while (sys::RetryAfterSignal(-1, wait, nullptr) > 0)
    ;
  _exit(0);
}

void runJobs(ArrayRef<JobId> Parents, const WorkerLimits &Limits,
             function_ref<void(JobId, Worker &)> Start,
             function_ref<void(JobId, JobResult)> Done) {
  Coordinator(Parents, Limits, Start, Done).run();
}

JobResult runInChild(function_ref<std::string()> Work, unsigned Seconds) {
  JobResult Result;
  runJobs(
      NoJob, {/*Jobs=*/1, Seconds},
      [&](JobId, Worker &Self) { Self.finish(Work()); },
      [&](JobId, JobResult Ended) { Result = std::move(Ended); });
  return Result;
}

} // namespace odr
