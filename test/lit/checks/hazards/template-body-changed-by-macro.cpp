// A macro changes the body of a function template. Two instantiations differ for
// that one reason.
// EXPECT: odr-conflicting-definition blend
// FLAGS fast.cpp: -DFAST_BLEND
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: blend.h:2:22: warning: 'blend' has one body in fast.cpp and another in main.cpp because of macro 'FAST_BLEND' [odr-conflicting-definition]
// CHECK: blend.h:4:3: note: the first difference is here in fast.cpp
// CHECK: blend.h:6:3: note: the first difference is here in main.cpp
// CHECK: blend.h:2:22: note: fast.cpp gets 'FAST_BLEND' as '1' from its command line
// CHECK: blend.h:2:22: note: 'FAST_BLEND' is not defined in main.cpp
//--- blend.h
#pragma once
template <class T> T blend(T from, T to) {
#ifdef FAST_BLEND
  return from / 2 + to / 2;
#else
  return (from + to) / 2;
#endif
}
//--- fast.cpp
#include "blend.h"
long fastBlend() { return blend(1, 3) + blend(1L, 3L); }
//--- main.cpp
#include "blend.h"
long fastBlend();
int main() { return blend(1, 3) + blend(1L, 3L) == fastBlend() ? 0 : 1; }
