//===- Apply.h - Writes fixes to the sources, or to a file for later ------===//

#ifndef ODR_TIDY_FIX_APPLY_H
#define ODR_TIDY_FIX_APPLY_H

#include "fix/Fixes.h"

namespace odr {

/// The files as Edits leave them. An edit that is repeated is made once.
EditedFiles applyInMemory(llvm::ArrayRef<Edit> Edits, SourceCache &Sources);

struct AppliedFixes {
  unsigned Findings = 0;
  /// Sorted.
  std::vector<std::string> Files;
};

/// Edits the files on disk. Sources must be the one that findFixes() had. If a
/// file has changed since then or cannot be written, none is edited.
llvm::Expected<AppliedFixes> applyFixes(llvm::ArrayRef<Fix> Fixes,
                                        SourceCache &Sources);

/// Writes the YAML that clang-apply-replacements reads, even with no findings.
llvm::Error exportFixes(llvm::ArrayRef<Finding> Findings,
                        llvm::ArrayRef<Fix> Fixes, SourceCache &Sources,
                        llvm::StringRef Path);

} // namespace odr

#endif
