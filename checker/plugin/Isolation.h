//===- Isolation.h - Work that must leave no trace on the compiler --------===//

#ifndef ODR_TIDY_PLUGIN_ISOLATION_H
#define ODR_TIDY_PLUGIN_ISOLATION_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace odr {

/// Runs Work in a forked copy of this process, and returns what it returns.
/// Whatever else it does is lost with the copy, be that a crash.
llvm::Expected<std::string> isolated(llvm::function_ref<std::string()> Work);

} // namespace odr

#endif
