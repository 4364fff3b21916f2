// A member is an array of an unnamed struct, whose fields a macro turns from float to int.
// The size stays the same.
// FLAGS b.cpp: -DFIXED
// EXPECT: odr-conflicting-definition Path
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:1:8: warning: 'Path' has field 'points[0].x' of type 'float' in a.cpp but field 'points[0].x' of type 'int' in b.cpp because of macro 'FIXED' [odr-conflicting-definition]
// CHECK: s.h:6:11: note: the first difference is here in a.cpp
// CHECK: s.h:4:9: note: the first difference is here in b.cpp
// CHECK: s.h:1:8: note: 'FIXED' is not defined in a.cpp
// CHECK: s.h:1:8: note: b.cpp gets 'FIXED' as '1' from its command line
//--- s.h
struct Path {
  struct {
#ifdef FIXED
    int x, y;
#else
    float x, y;
#endif
  } points[4];
};
//--- a.cpp
#include "s.h"
int main() {}
//--- b.cpp
#include "s.h"
