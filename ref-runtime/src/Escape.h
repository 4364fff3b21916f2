// Quotes names for JSON and HTML. Bytes that are not UTF-8 become U+FFFD.
#ifndef REFS_SRC_ESCAPE_H
#define REFS_SRC_ESCAPE_H

#include <string>
#include <string_view>

namespace refs::detail {

/// With its quotes.
std::string jsonString(std::string_view Text);

/// Safe in an element and in a double-quoted attribute.
std::string htmlText(std::string_view Text);

} // namespace refs::detail

#endif // REFS_SRC_ESCAPE_H
