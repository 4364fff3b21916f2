// The packing applies where the template is defined, and so to each instantiation.
// EXPECT: odr-conflicting-definition Pair
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: pair.h:1:27: warning: 'Pair<int>' is 5 bytes in load.cpp but 8 in main.cpp because of '#pragma pack', so 'Both' is 14 bytes in one and 24 in the other [odr-conflicting-definition]
// CHECK: load.cpp:1:1: note: this sets the packing to 1 in load.cpp
// CHECK: pair.h:2:39: note: 'Both::b' is at offset 5 in load.cpp and at 8 in main.cpp
//--- pair.h
template <class T> struct Pair { char tag; T value; };
struct Both { Pair<int> a; Pair<long> b; };
//--- load.cpp
#pragma pack(1)
#include "pair.h"
//--- main.cpp
#include "pair.h"
int main() {}
