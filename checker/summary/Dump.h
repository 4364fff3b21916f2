//===- Dump.h - A summary as text, for people and for tests ---------------===//

#ifndef ODR_TIDY_SUMMARY_DUMP_H
#define ODR_TIDY_SUMMARY_DUMP_H

#include "summary/Summary.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace odr {

/// Writes every fact, one to a line. Paths are relative to Folder if they are
/// under it. The form of the text may change in any release.
void dump(const Summary &S, llvm::StringRef Folder, llvm::raw_ostream &OS);

} // namespace odr

#endif
