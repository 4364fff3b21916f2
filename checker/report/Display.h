//===- Display.h - Paths, names and source lines as people read them ------===//

#ifndef ODR_TIDY_REPORT_DISPLAY_H
#define ODR_TIDY_REPORT_DISPLAY_H

#include "analysis/Finding.h"
#include "report/Sources.h"

namespace odr {

/// Spells control characters as <U+001B> and bytes that are not UTF-8 as <E9>,
/// as Clang does, so that no file can steer a terminal.
std::string printable(llvm::StringRef Text);

/// Path without the leading Folder, or all of it if it is not under Folder.
llvm::StringRef relativeTo(llvm::StringRef Path, llvm::StringRef Folder);

/// "scene.h:5:14", with the path relative to Folder.
std::string spell(const Place &P, llvm::StringRef Folder);

/// "1 byte", "2 bytes".
std::string counted(uint64_t Count, llvm::StringRef Noun);

/// The bytes in the identifier, or else the one character, that starts Text.
size_t lengthOfWord(llvm::StringRef Text);

/// A printable source line, split at a column. Tabs are expanded, and a very
/// long line is cut to the part around the column.
struct Snippet {
  std::string Before;
  /// The word or other character at the column.
  std::string At;
  std::string After;
  /// How many cells of a terminal Before takes.
  unsigned Indent = 0;
};

/// Nothing if the file or the line is not there.
std::optional<Snippet> snippetAt(const Place &P, SourceCache &Sources);

} // namespace odr

#endif
