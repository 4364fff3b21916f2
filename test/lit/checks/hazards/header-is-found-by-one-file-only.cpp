// EXPECT: odr-conflicting-definition backend
// FLAGS other.cpp: -Ivendor
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: backend.h:1:12: warning: 'backend' has one body in main.cpp and another in other.cpp because of '__has_include(<fast.h>)' [odr-conflicting-definition]
// CHECK: note: '__has_include(<fast.h>)' is false in main.cpp
// CHECK: note: '__has_include(<fast.h>)' is true in other.cpp
//--- vendor/fast.h
//--- backend.h
inline int backend() {
#if __has_include(<fast.h>) /* optional */
  return 1;
#else
  return 2;
#endif
}
//--- other.cpp
#include "backend.h"
//--- main.cpp
#include "backend.h"
int main() { return backend(); }
