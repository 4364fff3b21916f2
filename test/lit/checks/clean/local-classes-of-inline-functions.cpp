// A local class and lambdas of inline functions are shared by both files, whatever
// other lambdas come before them.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- sum.h
#pragma once
template <class F> struct Deferred { F function; };
template <class F> Deferred<F> defer(F function) { return {function}; }
inline int sum(int a, long b) {
  struct Total { long value; };
  auto narrow = defer([a] { return a; });
  auto wide = defer([a, b] { return Total{a + b}; });
  return narrow.function() + wide.function().value;
}
inline auto twice = [](auto value) { return value * 2; };
//--- other.cpp
static auto earlier = [](char) { return 0; };
#include "sum.h"
int other() { return sum(1, 2) + twice(1) + earlier('a'); }
//--- main.cpp
#include "sum.h"
int other();
int main() { return sum(1, 2) + twice(1) == other() ? 0 : 1; }
