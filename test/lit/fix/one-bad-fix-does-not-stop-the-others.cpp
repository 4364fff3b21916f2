// flags.h cannot be compiled beside main.cpp's own Bits. The other fix is made.
// RUN: %unpack
// RUN: %exits 1 odr-tidy --fix | FileCheck %s
// RUN: diff scene.h scene.fixed
// RUN: %exits 1 odr-tidy --fix
// RUN: diff scene.h scene.fixed

// CHECK: warning: 'Box<bool>'
// CHECK: note: no fix: including "flags.h" in 'scene.h' would leave main.cpp with an error: main.cpp:2:8: {{.*}}redefinition
// CHECK-NEXT: flags.h:4:20: note: make 'flags.h' come before every use, or use a separate class in place of the specialization
// CHECK-NOT: here
// CHECK: warning: 'Box<int *>'
// CHECK: scene.h:3:1: note: include "pointers.h" here

//--- box.h
#pragma once
template <class T> struct Box { T item; };
//--- pointers.h
#pragma once
#include "box.h"
template <class T> struct Box<T *> { T *item; long tag; };
//--- flags.h
#pragma once
#include "box.h"
using Bits = long;
template <> struct Box<bool> { Bits bits; };
//--- scene.h
#pragma once
#include "box.h"
struct A { Box<bool> a; };
struct B { Box<int *> b; };
//--- scene.fixed
#pragma once
#include "box.h"
#include "pointers.h"
struct A { Box<bool> a; };
struct B { Box<int *> b; };
//--- full.cpp
#include "flags.h"
#include "pointers.h"
#include "scene.h"
//--- main.cpp
#include "scene.h"
using  Bits = int;
int main() {}
