// EXPECT: odr-conflicting-definition redZone
// FLAGS other.cpp: -fsanitize=address
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'redZone' has one body in main.cpp and another in other.cpp because of 'HAS(address_sanitizer)' [odr-conflicting-definition]
//--- pool.h
#define HAS(feature) __has_feature(feature)
inline int redZone() {
#if HAS(address_sanitizer)
  return 16;
#else
  return 0;
#endif
}
//--- other.cpp
#include "pool.h"
//--- main.cpp
#include "pool.h"
int main() { return redZone(); }
