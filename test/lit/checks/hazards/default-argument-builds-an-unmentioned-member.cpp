// EXPECT: odr-conflicting-definition Pool
// FLAGS main.cpp: -DSLOTS=3
// FLAGS other.cpp: -DSLOTS=9
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Level::Level' uses a default argument of 'Pool::Pool', {{.*}} because of macro 'SLOTS'
//--- level.h
struct Pool { Pool(int slots = SLOTS) {} };
struct Level { Pool pool; Level() {} };
//--- other.cpp
#include "level.h"
//--- main.cpp
#include "level.h"
int main() { Level level; }
