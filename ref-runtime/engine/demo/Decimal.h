// Numbers as text with a fixed count of decimals.
#ifndef ENGINE_DEMO_DECIMAL_H
#define ENGINE_DEMO_DECIMAL_H

#include <cstdio>
#include <string>

namespace engine {

/// Never gives "-0.0".
inline std::string decimal(double Value, int Places) {
  std::string Text(std::snprintf(nullptr, 0, "%.*f", Places, Value), ' ');
  std::snprintf(Text.data(), Text.size() + 1, "%.*f", Places, Value);
  return Text.find_first_not_of("-0.") == Text.npos && Text[0] == '-'
             ? Text.substr(1)
             : Text;
}

} // namespace engine

#endif
