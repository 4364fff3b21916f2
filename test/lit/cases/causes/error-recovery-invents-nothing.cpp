// One file has an error in a body whose type is deduced. What rests on that function cannot be judged there.
// EXPECT: clean
// FLAGS broken.cpp: -DUSE_BUILTIN
// REJECTED: the error is the point
// RUN: %unpack
// RUN: %exits 3 odr-tidy -p build 2>&1 | FileCheck %s --implicit-check-not=warning:
// CHECK: error: broken.cpp: analysed without a function body: meter.h:4:10: use of undeclared identifier
// CHECK: no findings in 2 translation units; 1 unit not fully analysed
//--- meter.h
#pragma once
inline auto reading() {
#ifdef USE_BUILTIN
  return __builtin_of_another_compiler();
#else
  return 1.0;
#endif
}
template <class T, class = void> struct Cell { char none; };
template <class T> struct Cell<T, decltype(void(T(reading())))> { T value; };
struct Meter { Cell<double> last; int count; };
//--- broken.cpp
#include "meter.h"
int countOf(const Meter &meter) { return meter.count; }
//--- main.cpp
#include "meter.h"
int main() { return Meter{}.count; }
