// An inline function passes __COUNTER__ as a template argument.
// The macro is among those that are ignored.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- inc/s.h
template <int N> int keep() { return N; }
inline int site() { return keep<__COUNTER__>(); }
//--- a.cpp
int c = __COUNTER__;
#include "inc/s.h"
int main() {}
//--- b.cpp
#include "inc/s.h"
