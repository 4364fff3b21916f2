// RUN: %unpack
// RUN: odr-tidy --explain 'Box<int*>' | FileCheck %s

// CHECK:      'Box<int *>' is seen in 2 ways
// CHECK:      a partial specialization at pointers.h:3:27
// CHECK-NEXT:   in full.cpp, included through full.cpp:1
// CHECK-NEXT:   'Box<int *>' is 16 bytes, aligned to 8
// CHECK-NEXT:     offset size
// CHECK-NEXT:          0    8 item: int *
// CHECK-NEXT:          8    8 tag: long
// CHECK:      the primary template at box.h:2:27
// CHECK-NEXT:   in main.cpp, included through main.cpp:1 > scene.h:1
// CHECK-NEXT:   'Box<int *>' is 8 bytes, aligned to 8

//--- scene.h
#include "box.h"
struct A { Box<int *> a; };
//--- box.h
#pragma once
template <class T> struct Box { T item; };
//--- pointers.h
#pragma once
#include "box.h"
template <class T> struct Box<T *> { T *item; long tag; };
//--- full.cpp
#include "pointers.h"
#include "scene.h"
//--- main.cpp
#include "scene.h"
int main() {}
