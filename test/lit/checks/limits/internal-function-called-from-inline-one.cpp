// Functions with internal linkage are not compared, even when an inline function
// calls them.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- twice.h
inline int twice() { return 2 * base(); }
//--- other.cpp
static int base() { return 1; }
#include "twice.h"
int other() { return twice(); }
//--- main.cpp
static int base() { return 5; }
#include "twice.h"
int main() { return twice(); }
