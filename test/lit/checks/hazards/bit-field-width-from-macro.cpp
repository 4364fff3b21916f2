// The size is the same, but the second bit-field starts at another bit.
// EXPECT: odr-conflicting-definition Entity
// FLAGS spawn.cpp: -DINDEX_BITS=24
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: entity.h:5:8: warning: 'Entity' has 20-bit field 'index' of type 'unsigned int' in main.cpp but 24-bit field 'index' of type 'unsigned int' in spawn.cpp because of macro 'INDEX_BITS' [odr-conflicting-definition]
// CHECK: entity.h:6:12: note: the first difference is here
// CHECK: entity.h:3:9: note: main.cpp gets 'INDEX_BITS' as '20' here
// CHECK: entity.h:5:8: note: spawn.cpp gets 'INDEX_BITS' as '24' from its command line
// CHECK: entity.h:7:12: note: 'Entity::generation' is at bit 20 in main.cpp and at 24 in spawn.cpp
//--- entity.h
#pragma once
#ifndef INDEX_BITS
#define INDEX_BITS 20
#endif
struct Entity {
  unsigned index : INDEX_BITS;
  unsigned generation : 8;
};
Entity spawn();
//--- spawn.cpp
#include "entity.h"
Entity spawn() { return {1, 2}; }
//--- main.cpp
#include "entity.h"
int main() { return spawn().generation == 2 ? 0 : 1; }
