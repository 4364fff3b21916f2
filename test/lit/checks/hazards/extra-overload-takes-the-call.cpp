// EXPECT: odr-conflicting-definition Gauge::reset
// FLAGS other.cpp: -DEXACT
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Gauge::reset' has one meaning in main.cpp and another in other.cpp {{.*}} [odr-conflicting-definition]
//--- gauge.h
struct Gauge {
  void set(int) {}
#ifdef EXACT
  void set(double) {}
#endif
  void reset() { set(0.5); }
};
//--- other.cpp
#include "gauge.h"
//--- main.cpp
#include "gauge.h"
int main() {}
