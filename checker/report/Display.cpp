//===- Display.cpp - Paths, names and source lines as people read them ----===//

#include "report/Display.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace odr {
namespace {

constexpr unsigned TabStop = 8;
/// How many bytes of a line are shown on either side of the column.
constexpr size_t Reach = 160;

/// Makes Text printable, starting in Cell and advancing it.
std::string layOut(StringRef Text, unsigned &Cell) {
  std::string Result;
  while (!Text.empty()) {
    std::string Next = Text.consume_front("\t")
                           ? std::string(TabStop - Cell % TabStop, ' ')
                           : takePrintableCharacter(Text);
    Cell += std::max(sys::unicode::columnWidthUTF8(Next), 0);
    Result += Next;
  }
  return Result;
}

/// Moves Offset forward, out of the middle of a character.
size_t startOfCharacter(StringRef Text, size_t Offset) {
  while (Offset < Text.size() && (Text[Offset] & 0xC0) == 0x80)
    ++Offset;
  return Offset;
}

} // namespace

std::string spell(const Place &P, StringRef Folder) {
  std::string Result = printable(relativeTo(P.Path, Folder));
  if (P.Line)
    Result += ":" + utostr(P.Line);
  if (P.Line && P.Column)
    Result += ":" + utostr(P.Column);
  return Result;
}

std::optional<Snippet> snippetAt(const Place &P, SourceCache &Sources) {
  const SourceText *File = P ? Sources.get(P.Path) : nullptr;
  if (!File || P.Line == 0 || P.Line > File->lineCount())
    return std::nullopt;

  StringRef Line = File->line(P.Line);
  size_t Column = std::max(P.Column, 1u) - 1;
  if (P.Line == 1 && Line.consume_front(ByteOrderMark))
    Column -= std::min(Column, ByteOrderMark.size());
  Column = std::min(Column, Line.size());

  size_t Begin = Column > Reach ? startOfCharacter(Line, Column - Reach) : 0;
  size_t End = startOfCharacter(Line, Column + Reach);
  StringRef Rest = Line.slice(Column, End);
  size_t Word = lengthOfWord(Rest);

  Snippet Result;
  unsigned Cell = 0;
  Result.Before = layOut(Begin ? "..." : "", Cell);
  Result.Before += layOut(Line.slice(Begin, Column), Cell);
  Result.Indent = Cell;
  Result.At = layOut(Rest.take_front(Word), Cell);
  Result.After = layOut(Rest.substr(Word), Cell);
  if (End < Line.size())
    Result.After += "...";
  return Result;
}

} // namespace odr
