// An inline function passes __COUNTER__ as a template argument.
// EXPECT: odr-conflicting-definition site
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: inc/s.h:2:12: warning: 'site' has one body in a.cpp and another in b.cpp because of macro '__COUNTER__' [odr-conflicting-definition]
//--- inc/s.h
template <int N> int keep() { return N; }
inline int site() { return keep<__COUNTER__>(); }
//--- a.cpp
int c = __COUNTER__;
#include "inc/s.h"
int main() {}
//--- b.cpp
#include "inc/s.h"
