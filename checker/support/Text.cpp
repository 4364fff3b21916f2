//===- Text.cpp - Text as messages show it --------------------------------===//

#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace odr {

std::string takePrintableCharacter(StringRef &Text) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Code = 0;
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &Code, strictConversion) !=
      conversionOK) {
    std::string Byte = "<" + toHex(Text.take_front()) + ">";
    Text = Text.drop_front();
    return Byte;
  }
  StringRef Character = Text.take_front(Next - Text.bytes_begin());
  Text = Text.drop_front(Character.size());
  if (sys::unicode::isPrintable(Code))
    return Character.str();
  return "<U+" + utohexstr(Code, false, Code > 0xFFFF ? 0 : 4) + ">";
}

std::string printable(StringRef Text) {
  std::string Result;
  while (!Text.empty())
    Result += takePrintableCharacter(Text);
  return Result;
}

std::string counted(uint64_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

size_t lengthOfWord(StringRef Text) {
  auto InWord = [](char C) { return isAlnum(C) || C == '_' || !isASCII(C); };
  return std::max(Text.take_while(InWord).size(), Text.take_front().size());
}

StringRef nearest(StringRef Name, ArrayRef<StringRef> Known) {
  StringRef Nearest;
  unsigned Least = std::min<size_t>(Name.size() / 3, 16) + 2;
  for (StringRef Candidate : Known) {
    unsigned Distance = Name.edit_distance_insensitive(Candidate, true, Least);
    if (Distance < Least) {
      Least = Distance;
      Nearest = Candidate;
    }
  }
  return Nearest;
}

std::string suggest(StringRef Name, ArrayRef<StringRef> Known) {
  if (StringRef Nearest = nearest(Name, Known); !Nearest.empty())
    return ("; did you mean '" + Nearest + "'?").str();
  if (Known.empty())
    return "";
  constexpr size_t MaxListed = 12;
  return "; choose from '" + join(Known.take_front(MaxListed), "', '") +
         (Known.size() > MaxListed ? "' and others" : "'");
}

} // namespace odr
