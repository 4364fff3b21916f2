//===- Warnings.h - Findings that one unit is enough for ------------------===//

#ifndef ODR_TIDY_PLUGIN_WARNINGS_H
#define ODR_TIDY_PLUGIN_WARNINGS_H

#include "finding/Check.h"
#include "summary/Summary.h"
#include "clang/Basic/SourceLocation.h"

namespace odr {

/// A warning, or a note on the warning before it.
struct CompilerMessage {
  bool IsNote = false;
  clang::SourceLocation Where;
  std::string Text;
};

/// What ExtractOptions::Located was told.
using LocationLog = std::vector<std::pair<Location, clang::SourceLocation>>;

/// Analyses a unit on its own. Bytes is S, encoded.
std::vector<CompilerMessage> messagesFor(const Summary &S,
                                         llvm::StringRef Bytes, CheckSet Checks,
                                         const LocationLog &Locations,
                                         const clang::SourceManager &Sources);

} // namespace odr

#endif
