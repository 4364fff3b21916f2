//===- Command.h - Does what the options ask, and prints the result -------===//

#ifndef ODR_TIDY_TOOL_COMMAND_H
#define ODR_TIDY_TOOL_COMMAND_H

#include "tool/CommandLine.h"
#include "tool/Console.h"

namespace odr {

enum class ExitStatus { Clean, Findings, CouldNotRun, Incomplete };

llvm::Expected<ExitStatus> runCommand(const Request &R, Console &Out);

} // namespace odr

#endif
