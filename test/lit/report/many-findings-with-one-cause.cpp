// Seven findings share a cause: text shows five, and JSON has them all.
// RUN: %unpack
// RUN: %exits 1 odr-tidy 2>err | FileCheck %s --implicit-check-not=warning:
// RUN: grep '7 findings' err
// RUN: %exits 1 odr-tidy --format=json | grep -c '"causeGroup": 1,' | grep -x 7

// CHECK-COUNT-5: warning: 'Box<
// CHECK: pointers.h:3:27: note: 2 more findings have the same cause: 'Box<double *>', 'Box<bool *>'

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
