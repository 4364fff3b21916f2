// EXPECT: odr-conflicting-definition base
// FLAGS main.cpp: -DBASE=1
// FLAGS other.cpp: -DBASE=2
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'twice' uses 'base', {{.*}} because of macro 'BASE'
//--- twice.h
static int base() { return BASE; }
constexpr int (*hook)() = base;
inline int twice() { return 2 * hook(); }
//--- other.cpp
#include "twice.h"
//--- main.cpp
#include "twice.h"
int main() { return twice(); }
