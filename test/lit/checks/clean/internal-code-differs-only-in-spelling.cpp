// What the inline code borrows is the same in each file, but for assertions,
// file names, the language level and a constant that comes out equal.
// EXPECT: clean
// FLAGS main.cpp: -DNDEBUG -O2 -std=c++20 -DHALF=2
// FLAGS other.cpp: -std=c++14 -DHALF=1
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- text.h
#include <arpa/inet.h>
#include <cassert>
#include <string>
static const char here[] = __BASE_FILE__;
static constexpr int capacity() { return HALF * (4 / HALF); }
struct Buffer { char bytes[capacity()]; };
static bool isBlank(const std::string &text) {
  assert(htons(1));
  return text != std::string(" ") && htons(text.size());
}
int note(const char *file = __FILE__, std::string text = "");
inline bool accept(const std::string &text) { return isBlank(text) && note() && here[0]; }
//--- other.cpp
#include "./text.h"
int note(const char *, std::string) { return 0; }
//--- main.cpp
#include "text.h"
int main() {}
