//===- Display.h - Paths, names and source lines as people read them ------===//

#ifndef ODR_TIDY_REPORT_DISPLAY_H
#define ODR_TIDY_REPORT_DISPLAY_H

#include "finding/Finding.h"
#include "support/Paths.h"
#include "support/SourceText.h"
#include "support/Text.h"

namespace odr {

/// "scene.h:5:14", with the path relative to Folder.
std::string spell(const Place &P, llvm::StringRef Folder);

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
