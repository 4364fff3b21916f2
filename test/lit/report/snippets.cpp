// The caret stands under its word after tabs and wide characters, and paths are
// relative only under the working folder.
// RUN: %unpack
// RUN: %exits 1 odr-tidy | FileCheck %s --strict-whitespace
// RUN: cd build && %exits 1 odr-tidy | FileCheck %s --check-prefix=OUTSIDE

// CHECK:      {{^}}scene.h:3:25: warning: {{.*}} [odr-missing-specialization]
// CHECK-NEXT: {{^}}    3 |         /* 漢é */ Box<int *>    item;
// CHECK-NEXT: {{^}}      |                                 ^{{$}}
// OUTSIDE: {{^}}/{{.*}}/scene.h:3:25: warning:

//--- scene.h
#include "box.h"
struct Scene {
	/* 漢é */ Box<int *>	item;
};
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
