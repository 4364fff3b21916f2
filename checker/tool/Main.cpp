//===- Main.cpp - The odr-tidy command ------------------------------------===//

#include "tool/BuildEvidence.h"
#include "tool/LinkedEvidence.h"
#include "tool/Verdict.h"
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

  Expected<Judge> J = Judge::prepare(*R, Out);
  if (!J)
    return J.takeError();
  Expected<std::unique_ptr<Evidence>> E = R->Linked
                                              ? LinkedEvidence::gather(*R, Out)
                                              : BuildEvidence::gather(*R, Out);
  if (!E)
    return E.takeError();
  return J->run(**E);
}

int main(int Count, const char **Words) {
  Console Out;
  Expected<ExitStatus> Status = run({Words + 1, Words + Count}, Out);
  if (Status)
    return static_cast<int>(*Status);
  Out.error(toString(Status.takeError()));
  return static_cast<int>(ExitStatus::CouldNotRun);
}
