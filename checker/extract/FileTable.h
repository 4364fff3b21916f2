//===- FileTable.h - From source locations to files, lines and columns ----===//

#ifndef ODR_TIDY_EXTRACT_FILETABLE_H
#define ODR_TIDY_EXTRACT_FILETABLE_H

#include "extract/Extract.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace odr {

/// Tells one inclusion of a file from all others, even in preprocessed input,
/// where they share a buffer.
clang::SourceLocation inclusionOf(const clang::SourceManager &Sources,
                                  clang::SourceLocation Where);

/// Honours line markers, so that a unit that was preprocessed on one machine
/// and compiled on another still names its own files.
class FileTable {
public:
  FileTable(const clang::SourceManager &Sources, const ExtractOptions &Options,
            std::vector<SourceFile> &Files);

  /// No location for what the compiler or its command line defines.
  Location locate(clang::SourceLocation Where);
  /// The #include by which the unit first reached a file.
  clang::SourceLocation includeOf(FileId Id) const {
    return Includes.lookup(Id);
  }

private:
  FileId add(const clang::PresumedLoc &Presumed, clang::SourceLocation Where);
  std::string pathOf(llvm::StringRef Name) const;

  const clang::SourceManager &Sources;
  const ExtractOptions &Options;
  std::vector<SourceFile> &Files;
  llvm::DenseMap<const char *, FileId> ByName;
  llvm::StringMap<FileId> ByPath;
  llvm::DenseMap<FileId, clang::SourceLocation> Includes;
};

} // namespace odr

#endif
