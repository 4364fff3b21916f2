// Headers declare other operators and conveniences for each language level, and mean them to mix.
// EXPECT: clean
// FLAGS other.cpp: -std=c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- text.h
#if defined(__cpp_char8_t)
#define TEXT_HAS_UTF8
#endif
struct Text {
#if __cplusplus >= 202002L
  bool operator==(const Text &) const = default;
#else
  bool operator!=(const Text &) const;
#endif
#ifdef TEXT_HAS_UTF8
  const char8_t *utf8() const;
#endif
  int size;
};
//--- other.cpp
#include "text.h"
//--- main.cpp
#include "text.h"
int main() {}
