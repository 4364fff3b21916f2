// Seven findings share a cause: text has one warning that gives every size,
// and JSON has each finding.
// RUN: %unpack
// RUN: %exits 1 odr-tidy 2>err | FileCheck %s --implicit-check-not=warning:
// RUN: grep '1 cause, 7 findings' err
// RUN: %exits 1 odr-tidy --format=json | grep -c '"causeGroup": 1,' | grep -x 7

// CHECK: scene.h:2:24: warning: 'Box<char *>'
// CHECK-COUNT-5: note: with the same cause: 'Box<{{.*}} *>' is 8 bytes in main.cpp and 16 in full.cpp
// CHECK-NEXT: scene.h:8:24: note: with the same cause: 'Box<bool *>' is 8 bytes

//--- scene.h
#include "box.h"
struct A { Box<char *> a; };
struct B { Box<short *> a; };
struct C { Box<int *> a; };
struct D { Box<long *> a; };
struct E { Box<float *> a; };
struct F { Box<double *> a; };
struct G { Box<bool *> a; };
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
