// Macros are followed in the file of a definition, not in a fragment that its
// body includes.
// FLAGS main.cpp: -DLIMIT=3
// FLAGS other.cpp: -DLIMIT=9
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- limit.inc
return LIMIT;
//--- limit.h
inline int limit() {
#include "limit.inc"
}
//--- other.cpp
#include "limit.h"
//--- main.cpp
#include "limit.h"
int main() { return limit(); }
