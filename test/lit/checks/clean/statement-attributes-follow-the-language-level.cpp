// Macros give [[fallthrough]] and [[likely]] at newer language levels and nothing at older ones.
// The code is the same.
// STD: c++14
// FLAGS b.cpp: -std=c++20
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- s.h
#if __cplusplus >= 201703L
#define FALL [[fallthrough]]
#else
#define FALL
#endif
#if __cplusplus >= 202002L
#define LIKELY [[likely]]
#else
#define LIKELY
#endif
inline int sw(int n) { switch (n) { case 1: ++n; FALL; case 2: return n; } return 0; }
inline int hot(int n) { if (n) LIKELY { return 1; } return 0; }
//--- a.cpp
#include "s.h"
int main() {}
//--- b.cpp
#include "s.h"
