//===- Isolation.cpp - Work that must leave no trace on the compiler ------===//

#include "plugin/Isolation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace odr {

/// Extraction takes a fraction of a second, unless a gate never ends.
constexpr rlim_t CpuSecondsAllowed = 120;
/// The last byte of a reply. The exit status may be out of reach, since the
/// compiler can inherit an ignored SIGCHLD.
constexpr StringLiteral EndOfReply = "$";

/// The compiler's handlers would delete the output that the parent is writing.
static void dropHandlers() {
  for (int Signal = 1; Signal < NSIG; ++Signal)
    std::signal(Signal, SIG_DFL);
  auto Quit = [](void *, const char *, bool) { _exit(1); };
  remove_fatal_error_handler();
  install_fatal_error_handler(Quit);
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(Quit);
}

[[noreturn]] static void serve(int Pipe, function_ref<std::string()> Work) {
  dropHandlers();
  rlimit NoCore = {0, 0}, Time = {CpuSecondsAllowed, CpuSecondsAllowed + 1};
  setrlimit(RLIMIT_CORE, &NoCore);
  setrlimit(RLIMIT_CPU, &Time);
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Work() << EndOfReply;
  _exit(0);
}

Expected<std::string> isolated(function_ref<std::string()> Work) {
  auto CannotStart = [](int Cause) {
    return createStringError("cannot start a process: " + sys::StrError(Cause));
  };
  int Ends[2];
  if (pipe(Ends) != 0)
    return CannotStart(errno);
  pid_t Child = fork();
  int Cause = errno;
  if (Child == 0) {
    close(Ends[0]);
    serve(Ends[1], Work);
  }
  close(Ends[1]);
  if (Child < 0) {
    close(Ends[0]);
    return CannotStart(Cause);
  }

  SmallString<0> Bytes;
  Error Failure = sys::fs::readNativeFileToEOF(Ends[0], Bytes);
  close(Ends[0]);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  if (Failure)
    return Failure;
  if (WIFSIGNALED(Status))
    return createStringError(Twine("its process ended with the signal '") +
                             strsignal(WTERMSIG(Status)) + "'");
  StringRef Reply = Bytes;
  if (Status != 0 || !Reply.consume_back(EndOfReply))
    return createStringError("its process ended with a fatal error");
  return Reply.str();
}

} // namespace odr
