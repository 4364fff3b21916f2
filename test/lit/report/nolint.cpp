// RUN: %unpack
// RUN: %exits 1 odr-tidy --format=json 2>err | grep '"subject"' | FileCheck %s --implicit-check-not=Box
// RUN: FileCheck %s --check-prefix=ERR < err

// CHECK: Box<long *>
// CHECK: Box<float *>
// CHECK: Box<double *>
// CHECK: Box<void *>
// ERR: scene.h:12:4: 'NOLINTBEGIN' has no 'NOLINTEND' with the same list of checks
// ERR: 4 suppressed by NOLINT

// At the specialization, one comment waives them all.
// RUN: sed -i '3s|$| // NOLINT(odr-missing-specialization)|' pointers.h
// RUN: odr-tidy 2>&1 | grep '8 suppressed by NOLINT'

//--- scene.h
#include "box.h"
struct A { Box<char *> a; };  // NOLINT
struct B { Box<short *> a; }; // NOLINT(misc-other, odr-missing-specialization)
// NOLINTNEXTLINE(odr-*)
struct C { Box<int *> a; };
struct D { Box<long *> a; };  // NOLINT(odr-late-specialization)
struct E { Box<float *> a; }; // NOLINT()
// NOLINTBEGIN(*-specialization)
struct F { Box<bool *> a; };
// NOLINTEND(*-specialization)
struct G { Box<double *> a; };
// NOLINTBEGIN(odr-*)
struct H { Box<void *> a; };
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
