// The difference is three steps from the inline function, past a cycle.
// EXPECT: odr-conflicting-definition weights
// FLAGS main.cpp: -DLAST=3
// FLAGS other.cpp: -DLAST=9
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: weigh.h:7:12: warning: 'weigh' uses 'weights', which has one definition in main.cpp and another in other.cpp because of macro 'LAST' [odr-conflicting-definition]
// CHECK: weigh.h:1:15: note: each file has its own copy of this, but they share 'weigh'
//--- weigh.h
constexpr int weights[] = {1, LAST};
namespace {
int odd(int n);
int even(int n) { return n ? odd(n - 1) : 0; }
int odd(int n) { return weights[n % 2] + even(n); }
} // namespace
inline int weigh(int n) { return even(n); }
//--- other.cpp
#include "weigh.h"
//--- main.cpp
#include "weigh.h"
int main() { return weigh(2); }
