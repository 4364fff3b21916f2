// An inline function initializes one member or another, by a conditional.
// Only the designator differs.
// STD: c++20
// FLAGS b.cpp: -DWIDE
// EXPECT: odr-conflicting-definition unit
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:2:13: warning: 'unit' has one body in a.cpp and another in b.cpp because of macro 'WIDE' [odr-conflicting-definition]
// CHECK: s.h:6:3: note: the first difference is here in a.cpp
// CHECK: s.h:4:3: note: the first difference is here in b.cpp
// CHECK: s.h:2:13: note: 'WIDE' is not defined in a.cpp
// CHECK: s.h:2:13: note: b.cpp gets 'WIDE' as '1' from its command line
//--- s.h
struct Size { int width, height; };
inline Size unit() {
#ifdef WIDE
  return {.width = 1};
#else
  return {.height = 1};
#endif
}
//--- a.cpp
#include "s.h"
int main() {}
//--- b.cpp
#include "s.h"
