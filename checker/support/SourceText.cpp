//===- SourceText.cpp - The text of the files that findings point into ----===//

#include "support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace odr {

SourceText::SourceText(std::string Contents) : Bytes(std::move(Contents)) {
  for (size_t Start = 0; Start < Bytes.size();) {
    Starts.push_back(Start);
    size_t End = bytes().find_first_of("\r\n", Start);
    if (End == StringRef::npos)
      break;
    Start = End + (bytes().substr(End, 2) == "\r\n" ? 2 : 1);
  }
}

StringRef SourceText::line(unsigned Number) const {
  if (Number == 0)
    return {};
  return bytes().slice(offsetOf(Number), offsetOf(Number + 1)).rtrim("\r\n");
}

size_t SourceText::offsetOf(unsigned Line) const {
  return Line - 1 < Starts.size() ? Starts[Line - 1] : Bytes.size();
}

unsigned SourceText::lineAt(size_t Offset) const {
  bool OpenLastLine =
      !Bytes.empty() && Bytes.back() != '\n' && Bytes.back() != '\r';
  if (Offset >= Bytes.size() && !OpenLastLine)
    return lineCount() + 1;
  return upper_bound(Starts, Offset) - Starts.begin();
}

static std::optional<std::string> readFromDisk(StringRef Path) {
  // A path out of a binary may name a pipe or a device, which would never end.
  if (sys::fs::is_regular_file(Path))
    if (auto Buffer = MemoryBuffer::getFile(Path))
      return (*Buffer)->getBuffer().str();
  return std::nullopt;
}

SourceCache::SourceCache() : Read(readFromDisk) {}

const SourceText *SourceCache::get(StringRef Path) {
  auto [It, New] = Files.try_emplace(Path);
  if (std::optional<std::string> Bytes = New ? Read(Path) : std::nullopt)
    It->second.emplace(std::move(*Bytes));
  return It->second ? &*It->second : nullptr;
}

} // namespace odr
