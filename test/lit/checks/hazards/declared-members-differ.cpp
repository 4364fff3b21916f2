// A macro changes what a method returns and whether one is static. Neither shows in a symbol.
// EXPECT: odr-conflicting-definition Meter
// FLAGS other.cpp: -DPRECISE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: meter.h:8:8: warning: 'Meter' has method 'read' that returns 'float' in main.cpp but method 'read' that returns 'double' in other.cpp because of macro 'PRECISE' [odr-conflicting-definition]
// CHECK: meter.h:5:9: note: the difference comes by way of 'REAL', which depends on 'PRECISE'
// CHECK: meter.h:5:9: note: 'PRECISE' is not defined in main.cpp
// CHECK: meter.h:5:9: note: other.cpp gets 'PRECISE' as '1' from its command line
// CHECK: meter.h:9:8: note: with the same cause: 'Clock'
// CHECK: meter.h:10:8: note: with the same cause: 'Probe'
// CHECK: note: make all files of the program agree on 'PRECISE'
//--- meter.h
#ifdef PRECISE
#define REAL double
#define SHARED static
#else
#define REAL float
#define SHARED
#endif
struct Meter { REAL read() const; };
struct Clock { SHARED int now(); };
struct Probe {
#ifdef PRECISE
  void calibrate();
#endif
};
//--- other.cpp
#include "meter.h"
//--- main.cpp
#include "meter.h"
int main() {}
