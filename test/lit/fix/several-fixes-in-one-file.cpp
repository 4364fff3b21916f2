// Two findings want one include, a third wants another at the same place, and a
// fourth takes away the line below. Each edit is made once.
// RUN: %unpack
// RUN: %exits 1 odr-tidy | FileCheck %s
// RUN: odr-tidy --fix
// RUN: diff scene.h scene.fixed
// RUN: odr-tidy

// CHECK:      scene.h:3:1: note: include "pointers.h" here
// CHECK:      scene.h:3:1: note: include "flags.h" here
// CHECK-NEXT:     3 | struct Mesh;
// CHECK-NEXT:       | ^
// CHECK-NEXT:       | #include "flags.h"
// CHECK:      scene.h:3:1: note: include "mesh.h" here
// CHECK:      scene.h:3:1: note: remove this forward declaration

//--- box.h
#pragma once
template <class T> struct Box { T item; };
template <class T, class = void> struct Slot { T *remote; };
template <class T> struct Slot<T, decltype(void(sizeof(T)))> { T local; };
//--- pointers.h
#pragma once
#include "box.h"
template <class T> struct Box<T *> { T *item; long tag; };
//--- flags.h
#pragma once
#include "box.h"
template <> struct Box<bool> { long bits; };
//--- mesh.h
#pragma once
struct Mesh { long vertices, faces; };
//--- scene.h
#pragma once
#include "box.h"
struct Mesh;
struct A { Box<int *> a; };
struct B { Box<char *> b; };
struct C { Box<bool> c; };
struct D { Slot<Mesh> d; };
//--- scene.fixed
#pragma once
#include "box.h"
#include "flags.h"
#include "mesh.h"
#include "pointers.h"
struct A { Box<int *> a; };
struct B { Box<char *> b; };
struct C { Box<bool> c; };
struct D { Slot<Mesh> d; };
//--- full.cpp
#include "flags.h"
#include "mesh.h"
#include "pointers.h"
#include "scene.h"
//--- main.cpp
#include "scene.h"
int main() {}
