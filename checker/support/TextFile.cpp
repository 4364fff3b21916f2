//===- TextFile.cpp - Reading the files that describe a project -----------===//

#include "support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace odr {

Error errorAt(const Twine &Where, const Twine &Message) {
  return createStringError(Where + ": " + Message);
}

Expected<std::string> readTextFile(StringRef Path, uint64_t MaxMiB) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return errorAt(Path, "cannot read it: " + Failure.message());
  if (!sys::fs::is_regular_file(Status))
    return errorAt(Path, "cannot read it: not a regular file");
  if (Status.getSize() > MaxMiB << 20)
    return errorAt(Path, "larger than the limit of " + Twine(MaxMiB) + " MiB");

  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorAt(Path, "cannot read it: " + Buffer.getError().message());
  StringRef Bytes = (*Buffer)->getBuffer();
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (!hasUTF16ByteOrderMark(Raw)) {
    Bytes.consume_front("\xEF\xBB\xBF");
    return Bytes.str();
  }
  std::string Text;
  if (!convertUTF16ToUTF8String(Raw, Text))
    return errorAt(Path, "not valid UTF-16; save it as UTF-8");
  return Text;
}

/// Blanks out trailing commas. Returns false if the nesting is too deep for
/// LLVM's parser, which is recursive.
static bool prepareJson(std::string &Text) {
  int Depth = 0;
  char *Comma = nullptr;
  for (size_t I = 0; I < Text.size(); ++I) {
    char &C = Text[I];
    if (isSpace(C))
      continue;
    if (C == '"') {
      for (++I; I < Text.size() && Text[I] != '"'; ++I)
        I += Text[I] == '\\';
    } else if (C == '[' || C == '{') {
      if (++Depth > static_cast<int>(MaxNesting))
        return false;
    } else if (C == ']' || C == '}') {
      --Depth;
      if (Comma)
        *Comma = ' ';
    }
    Comma = C == ',' ? &C : nullptr;
  }
  return true;
}

Expected<json::Value> parseJsonFile(StringRef Path, std::string Text) {
  if (!prepareJson(Text))
    return errorAt(Path, "nested deeper than the limit of " +
                             Twine(MaxNesting) + " levels");
  Expected<json::Value> Result = json::parse(Text);
  if (Result)
    return Result;

  // LLVM's message reads "[line:column, byte=offset]: cause".
  std::string Message = toString(Result.takeError());
  auto [Position, Cause] = StringRef(Message).split("]: ");
  return errorAt(Path + ":" + Position.drop_front().split(',').first,
                 "not valid JSON (" + Cause + "); generate the file again");
}

} // namespace odr
