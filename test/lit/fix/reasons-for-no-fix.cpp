// Nothing here can be fixed by an edit, and each finding says why.
// FLAGS full.cpp: -DPACKED
// RUN: %unpack
// RUN: cat *.h *.cpp build/*.h > before
// RUN: %exits 1 odr-tidy --fix | FileCheck %s
// RUN: cat *.h *.cpp build/*.h | diff - before

// CHECK-DAG: no fix: main.cpp already includes 'box.h', where the specialization is under '#ifdef PACKED'
// CHECK-DAG: no fix: the specialization is in the source file 'full.cpp', which cannot be included
// CHECK-DAG: no fix: the specialization comes after the use, in the same file
// CHECK-DAG: no fix: only you can tell which definition is meant
// CHECK-DAG: no fix: 'build/generated.h' is in the build folder, where an edit would not last

//--- box.h
#pragma once
template <class T> struct Box { T item; };
#ifdef PACKED
template <> struct Box<bool> { long bits; };
#endif
//--- wide.h
#include "box.h"
template <> struct Box<short> { long wide; };
//--- build/generated.h
#include "../box.h"
struct Generated { Box<short> a; };
//--- full.cpp
#include "wide.h"
#include "build/generated.h"
template <> struct Box<char> { long text; };
struct Twin { int a; } twin;
Box<bool> a;
Box<char> b;
//--- main.cpp
#include "build/generated.h"
struct Twin { long a; } other;
Box<bool> c;
Box<char> d;
Box<int *> e;
template <class T> struct Box<T *> { T *item; long tag; };
int main() {}
