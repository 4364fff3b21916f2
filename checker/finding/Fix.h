//===- Fix.h - The edits that remove a finding, or why there are none -----===//

#ifndef ODR_TIDY_FINDING_FIX_H
#define ODR_TIDY_FINDING_FIX_H

#include "finding/Finding.h"

namespace odr {

/// Replaces Length bytes at Offset by Text.
struct Edit {
  /// The file, and the line and column of Offset.
  Place Where;
  size_t Offset = 0;
  size_t Length = 0;
  std::string Text;
  /// The fix-it note, such as: include "counted_ref.h" here
  std::string Description;
};

struct Fix {
  /// Empty unless the program was seen to compile with them, without the
  /// finding. Findings with one cause may have the same edits.
  std::vector<Edit> Edits;
  /// If there are no edits: why not, and what to do instead.
  std::vector<Note> Advice;
};

} // namespace odr

#endif
