//===- SourceText.h - The text of the files that findings point into ------===//

#ifndef ODR_TIDY_SUPPORT_SOURCETEXT_H
#define ODR_TIDY_SUPPORT_SOURCETEXT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace odr {

/// Clang skips this at the start of a file, but counts it in columns.
constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// The bytes of one file, indexed by line as Clang counts lines.
class SourceText {
public:
  explicit SourceText(std::string Bytes);

  llvm::StringRef bytes() const { return Bytes; }
  unsigned lineCount() const { return Starts.size(); }

  /// A line without its line end. Lines count from 1; others are empty.
  llvm::StringRef line(unsigned Number) const;

  /// Where a line starts. Past the last line, that is the size of the file.
  size_t offsetOf(unsigned Line) const;
  unsigned lineAt(size_t Offset) const;

private:
  std::string Bytes;
  std::vector<size_t> Starts;
};

/// Reads each file once, so all that is said of it in one run agrees.
class SourceCache {
public:
  /// Returns the bytes of a file, or nothing if it cannot be read.
  using Reader =
      std::function<std::optional<std::string>(llvm::StringRef Path)>;

  /// Reads from the disk.
  SourceCache();
  explicit SourceCache(Reader Read) : Read(std::move(Read)) {}

  /// Null if the file cannot be read.
  const SourceText *get(llvm::StringRef Path);

private:
  Reader Read;
  llvm::StringMap<std::optional<SourceText>> Files;
};

} // namespace odr

#endif
