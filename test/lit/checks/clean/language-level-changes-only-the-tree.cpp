// Options is an aggregate until C++20, 'noexcept' is part of a type since
// C++17, u8"" has its own since C++20, and 'inline' variables came with C++17.
// EXPECT: clean
// FLAGS main.cpp: -std=c++20
// FLAGS other.cpp: -std=c++14
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- run.h
#if __cplusplus >= 201703L
#define SHARED inline
#else
#define SHARED static
#endif
SHARED constexpr int limit = 4;
inline int most() { return limit; }

struct Options { Options() = default; int depth = 1; };
int run(Options = {});
inline int runPlainly() { return run(); }
inline int runTwice() { return run({}) + limit; }

void tick() noexcept;
template <class T> void post(T) {}
inline void postAll() { post(tick); post(u8"x"); }
//--- other.cpp
#include "run.h"
//--- main.cpp
#include "run.h"
int main() {}
