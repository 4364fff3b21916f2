// EXPECT: odr-conflicting-definition limit
// FLAGS main.cpp: -Ismall
// FLAGS other.cpp: -Ilarge
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: limit.h:1:12: warning: 'limit' has one body in main.cpp and another in other.cpp [odr-conflicting-definition]
// CHECK: small/limit.inc:1:1: note: the first difference is here in main.cpp
// CHECK: large/limit.inc:1:1: note: the first difference is here in other.cpp
//--- small/limit.inc
return 3;
//--- large/limit.inc
return 9;
//--- limit.h
inline int limit() {
#include <limit.inc>
}
//--- other.cpp
#include "limit.h"
//--- main.cpp
#include "limit.h"
int main() { return limit(); }
