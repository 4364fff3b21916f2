// One file defines 'virtual' as nothing, which leaves no token behind.
// EXPECT: odr-conflicting-definition Shape
// FLAGS other.cpp: -Dvirtual=
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: shape.h:1:8: warning: 'Shape' has virtual function 'area' in main.cpp but not in other.cpp because of macro 'virtual', so it is 16 bytes in one and 4 in the other [odr-conflicting-definition]
// CHECK: shape.h:1:8: note: 'virtual' is not defined in main.cpp
// CHECK: shape.h:1:8: note: other.cpp gets 'virtual' from its command line
// CHECK: shape.h:1:40: note: 'Shape::sides' is at offset 8 in main.cpp and at 0 in other.cpp
// CHECK: note: do not define the keyword 'virtual' as a macro
//--- shape.h
struct Shape { virtual int area(); int sides; };
//--- other.cpp
#include "shape.h"
//--- main.cpp
#include "shape.h"
int main() {}
