// No specialization is involved: overloads tell whether the type is complete.
// EXPECT: odr-unstable-specialization Complete<Mesh
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: slot.h:8:27: warning: 'Complete<Mesh>' has enumerator 'value' = 0 in main.cpp but enumerator 'value' = 1 in mesh.cpp because 'Mesh' is incomplete where main.cpp instantiates it, so 'Model' is 16 bytes in one and 24 in the other [odr-unstable-specialization]
// CHECK: slot.h:7:8: note: main.cpp has only this declaration of 'Mesh' at that point
// CHECK: mesh.cpp:1:8: note: 'Mesh' is defined here
// CHECK: slot.h:8:38: note: 'Model::revision' is at offset 8 in main.cpp and at 16 in mesh.cpp
// CHECK: mesh.cpp:1:8: note: move it into a header, and include that wherever 'Complete<Mesh>' is used
//--- slot.h
template <class T> struct Complete {
  template <class U> static char test(char (*)[sizeof(U)]);
  template <class U> static long test(...);
  enum { value = sizeof(test<T>(nullptr)) == 1 };
};
template <class T> struct Slot { char bytes[Complete<T>::value ? 16 : 8]; };
struct Mesh;
struct Model { Slot<Mesh> mesh; long revision; };
//--- mesh.cpp
struct Mesh { long faces; };
#include "slot.h"
//--- main.cpp
#include "slot.h"
int main() {}
