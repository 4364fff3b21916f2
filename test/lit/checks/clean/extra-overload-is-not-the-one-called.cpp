// A conditional or a macro adds an overload, but each call reaches the same
// method in both files.
// EXPECT: clean
// FLAGS other.cpp: -DWIDE
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- label.h
#ifdef WIDE
#define WIDE_SETTER void set(const wchar_t *) {}
#else
#define WIDE_SETTER
#endif
struct Label {
  void set(const char *) {}
#ifdef WIDE
  void set(const wchar_t *) {}
#endif
  void clear() { set(""); }
};
struct Title {
  void set(const char *) {}
  WIDE_SETTER
  void clear() { set(""); }
};
//--- other.cpp
#include "label.h"
//--- main.cpp
#include "label.h"
int main() {}
