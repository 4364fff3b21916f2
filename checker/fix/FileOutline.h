//===- FileOutline.h - The places in a file where a line can be added -----===//
//
// An outline comes from the tokens of one file, without preprocessing. Macros
// can fool it, which is one reason why every edit is tried before it is
// offered.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_FIX_FILEOUTLINE_H
#define ODR_TIDY_FIX_FILEOUTLINE_H

#include "support/SourceText.h"

namespace odr {

/// An index into FileOutline::Branches. Zero is the file itself.
using BranchId = unsigned;

/// The lines from an #if, #elif or #else to the next of its group.
struct Branch {
  BranchId Parent = 0;
  unsigned FirstLine = 0;
  unsigned LastLine = ~0u;
  /// Such as "#ifdef PACKED". Empty for the file and for its include guard.
  std::string Condition;
};

struct IncludeLine {
  unsigned Line = 0;
  /// With its quotes or angle brackets.
  std::string Spelling;
  BranchId In = 0;

  bool angled() const { return Spelling.front() == '<'; }
  llvm::StringRef name() const {
    return llvm::StringRef(Spelling).drop_front().drop_back();
  }
};

/// The start of a line at global scope, outside comments and declarations.
struct Gap {
  enum class Follows {
    /// The opening comment, #pragma once or the start of the include guard.
    Prologue,
    QuotedInclude,
    AngledInclude,
    OtherDirective,
    Declaration,
  };

  unsigned Line = 0;
  Follows What = Follows::Prologue;
  BranchId In = 0;
  /// Whether no declaration comes before it.
  bool InPreamble = false;
};

struct FileOutline {
  explicit FileOutline(const SourceText &File);

  BranchId branchAt(unsigned Line) const;

  /// Whether the code in Outer is compiled whenever that in Inner is.
  bool encloses(BranchId Outer, BranchId Inner) const;

  /// The innermost condition on a line. Null if it has none but the guard.
  const Branch *conditionAt(unsigned Line) const;

  /// The gaps in the include guard that are compiled whenever Line is.
  std::vector<Gap> gapsFor(unsigned Line) const;

  /// All in the order of the file.
  std::vector<Branch> Branches = {Branch()};
  std::vector<IncludeLine> Includes;
  std::vector<Gap> Gaps;
  /// The include guard, or zero.
  BranchId Guard = 0;
};

} // namespace odr

#endif
