// Which function of the C or C++ library a call reaches varies with -O and
// -std, so it is not compared. Here one file calls abs(int).
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- size.h
inline double size(double x) { return abs(x); }
//--- other.cpp
#include <math.h>
#include "size.h"
//--- main.cpp
#include <cstdlib>
#include "size.h"
int main() { return size(0.5) > 0; }
