// Escapes ASCII for each format, and passes only well-formed UTF-8 through.
#include "Escape.h"

namespace refs::detail {
namespace {

/// The length of the multi-byte character that opens `Text`, or zero.
std::size_t sequenceLength(std::string_view Text) {
  auto Lead = static_cast<unsigned char>(Text[0]);
  std::size_t Length = Lead >= 0xF0 ? 4 : Lead >= 0xE0 ? 3 : 2;
  if (Lead < 0xC0 || Lead > 0xF4 || Text.size() < Length)
    return 0;
  char32_t Code = Lead & (0x7FU >> Length);
  for (unsigned char Byte : Text.substr(1, Length - 1)) {
    if ((Byte & 0xC0) != 0x80)
      return 0;
    Code = Code << 6 | (Byte & 0x3FU);
  }
  constexpr char32_t Least[] = {0x80, 0x800, 0x10000};
  bool Surrogate = Code >= 0xD800 && Code <= 0xDFFF;
  return Code < Least[Length - 2] || Code > 0x10FFFF || Surrogate ? 0 : Length;
}

std::string escape(std::string_view Text, std::string (*EscapeAscii)(char)) {
  std::string Result;
  while (!Text.empty()) {
    std::size_t Length = 1;
    if (static_cast<unsigned char>(Text[0]) < 0x80) {
      Result += EscapeAscii(Text[0]);
    } else if (std::size_t Valid = sequenceLength(Text)) {
      Length = Valid;
      Result += Text.substr(0, Length);
    } else {
      Result += "\xEF\xBF\xBD";
    }
    Text.remove_prefix(Length);
  }
  return Result;
}

} // namespace

std::string jsonString(std::string_view Text) {
  auto Ascii = [](char C) -> std::string {
    constexpr const char *Hex = "0123456789abcdef";
    if (C == '"' || C == '\\')
      return {'\\', C};
    if (C < ' ')
      return {'\\', 'u', '0', '0', Hex[C / 16], Hex[C % 16]};
    return {C};
  };
  return '"' + escape(Text, Ascii) + '"';
}

std::string htmlText(std::string_view Text) {
  return escape(Text, [](char C) -> std::string {
    if (C == '&' || C == '<' || C == '>' || C == '"')
      return "&#" + std::to_string(C) + ";";
    return {C};
  });
}

} // namespace refs::detail
