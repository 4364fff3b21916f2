// A missed specialization and a macro are independent causes in different classes.
// World, which holds both, adds no third finding.
// EXPECT: odr-missing-specialization Slot<int *
// EXPECT: odr-conflicting-definition Stats
// FLAGS world.cpp: -DPROFILE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: world.h:3:8: warning: 'Stats' lacks field 'nanos' of type 'long' in main.cpp but has it in world.cpp because of macro 'PROFILE', so 'World' is 16 bytes in one and 32 in the other [odr-conflicting-definition]
// CHECK: world.h:6:8: note: the first difference is here in world.cpp
// CHECK: world.h:3:8: note: 'PROFILE' is not defined in main.cpp
// CHECK: world.h:3:8: note: world.cpp gets 'PROFILE' as '1' from its command line
// CHECK: world.h:10:15: warning: 'Slot<int *>' comes from the primary template in main.cpp but from a partial specialization in world.cpp, so 'World' is 16 bytes in one and 32 in the other [odr-missing-specialization]
// CHECK: slot_pointer.h:3:27: note: main.cpp does not see this specialization
// CHECK: world.h:11:9: note: 'World::stats' is at offset 8 in main.cpp and at 16 in world.cpp
// CHECK: world.h:3:1: note: include "slot_pointer.h" here
//--- slot.h
#pragma once
template <class T> struct Slot { T value; };
//--- slot_pointer.h
#pragma once
#include "slot.h"
template <class T> struct Slot<T *> { T *value; bool owned; };
//--- world.h
#pragma once
#include "slot.h"
struct Stats {
  long frames;
#ifdef PROFILE
  long nanos;
#endif
};
struct World {
  Slot<int *> score;
  Stats stats;
};
unsigned long worldSize();
//--- world.cpp
#include "slot_pointer.h"
#include "world.h"
unsigned long worldSize() { return sizeof(World); }
//--- main.cpp
#include "world.h"
int main() { return worldSize() == sizeof(World) ? 0 : 1; }
