//===- Survey.h - What a unit could share, found without parsing it -------===//
//
// A survey runs the preprocessor over the directives alone, as Clang's
// dependency scanner does. It only predicts: a wrong survey costs time, and
// the guards of a shared parse see that it costs nothing else.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_SURVEY_H
#define ODR_TIDY_SCAN_PREFIX_SURVEY_H

#include "scan/Task.h"
#include "scan/prefix/LibraryHeaders.h"

namespace odr {

struct IncludeSurvey {
  struct Header {
    HeaderId Id = 0;
    /// Of the files that came in with it, other than standard headers.
    uint64_t Bytes = 0;
    /// How many of the unit's own includes had ended before it came.
    size_t After = 0;
  };

  struct Include {
    /// A directive that finds the same file from anywhere. Empty for all that
    /// -include forces in.
    std::string Directive;
    /// Of the files that came in with it, other than standard headers.
    uint64_t Bytes = 0;
  };

  /// A hash of FrontendCommand::Dialect. Zero if the unit can share nothing.
  uint64_t Dialect = 0;
  /// A hash of the whole command, but for the source.
  uint64_t Configuration = 0;
  /// Such as "-DNAME=1" and "-UNAME".
  std::vector<std::string> MacroFlags;
  /// The names, among those flags, that library headers consult.
  std::vector<std::string> LibraryMacros;

  /// The standard headers that it includes, by any route, in order.
  std::vector<Header> Headers;
  /// The includes that come before anything else, and have include guards.
  std::vector<Include> FirstIncludes;
  /// The first so many includes set macros that library headers consult.
  size_t HoistAfter = 0;
  /// Grows with the time that a parse is likely to take.
  uint64_t Weight = 0;
};

/// A byte of a source file, full of macros and of code that instantiates
/// templates, takes about as long to parse as this many bytes of a header.
constexpr uint64_t SourceWeight = 40;

/// Runs in a worker, since it changes the working directory. Returns bytes for
/// decodeSurveys().
std::string survey(llvm::ArrayRef<Task> Tasks, const Overlays &Edits);

/// A survey that Bytes lacks is left as it is.
void decodeSurveys(llvm::StringRef Bytes,
                   llvm::MutableArrayRef<IncludeSurvey> Surveys);

} // namespace odr

#endif
