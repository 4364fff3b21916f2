// The C and C++ libraries define other inline functions and macros when
// optimizing. The user's definitions are the same.
// EXPECT: clean
// FLAGS fast.cpp: -O2 -DNDEBUG -D_FORTIFY_SOURCE=2
// FLAGS main.cpp: -O0 -g -D_GLIBCXX_ASSERTIONS
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- name.h
#pragma once
#include <array>
#include <cctype>
#include <cstdio>
#include <cstring>
struct Name {
  std::array<char, 16> text{};
  void set(const char *from) {
    std::strncpy(text.data(), from, text.size() - 1);
    text[0] = std::toupper(text[0]);
  }
  void number(int value) { std::snprintf(text.data(), text.size(), "%d", value); }
};
//--- fast.cpp
#include "name.h"
char initial() {
  Name name;
  name.number(1);
  name.set("ada");
  return name.text[0];
}
//--- main.cpp
#include "name.h"
char initial();
int main() {
  Name name;
  name.number(2);
  name.set("al");
  return name.text[0] == initial() ? 0 : 1;
}
