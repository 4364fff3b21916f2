// pointers.h has no guard, so a second include would not compile.
// RUN: %unpack
// RUN: odr-tidy --fix | FileCheck %s
// RUN: diff main.cpp main.fixed

// CHECK: main.cpp:2:1: note: include "pointers.h" here
// CHECK-NEXT: 1 | #include "box.h"
// CHECK-NEXT:   | #include "pointers.h"
// CHECK: main.cpp:4:1: note: remove this include, which comes too late

//--- box.h
template <class T> struct Box { T item; };
//--- pointers.h
template <class T> struct Box<T *> { T *item; long tag; };
//--- main.cpp
#include "box.h"

Box<int *> early;
#include "pointers.h"
int main() {}
//--- main.fixed
#include "box.h"
#include "pointers.h"

Box<int *> early;
int main() {}
