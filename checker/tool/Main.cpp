//===- Main.cpp - The odr-tidy command ------------------------------------===//

#include "tool/Command.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;
using namespace odr;

static Expected<ExitStatus> run(ArrayRef<const char *> Words, Console &Out) {
  Expected<Request> R = parseCommandLine(Words);
  if (!R)
    return R.takeError();
  if (R->Help) {
    printHelp(outs());
    return ExitStatus::Clean;
  }
  if (R->Version) {
    outs() << "odr-tidy " ODR_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return ExitStatus::Clean;
  }

  return runCommand(*R, Out);
}

int main(int Count, const char **Words) {
  Console Out;
  Expected<ExitStatus> Status = run({Words + 1, Words + Count}, Out);
  if (Status)
    return static_cast<int>(*Status);
  Out.error(toString(Status.takeError()));
  return static_cast<int>(ExitStatus::CouldNotRun);
}
