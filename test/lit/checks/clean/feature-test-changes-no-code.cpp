// EXPECT: clean
// FLAGS other.cpp: -fsanitize=address
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- peek.h
#if __has_feature(address_sanitizer)
#define UNCHECKED __attribute__((no_sanitize("address")))
#else
#define UNCHECKED
#endif
struct Pool {
  UNCHECKED int peek() { return slots[0]; }
  int slots[4];
};
//--- other.cpp
#include "peek.h"
//--- main.cpp
#include "peek.h"
int main() {}
