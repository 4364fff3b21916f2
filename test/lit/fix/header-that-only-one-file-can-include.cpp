// Including either header a second time would fail the link. The function gets
// a declaration in place of that; for the class there is no fix.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build --fix | FileCheck %s
// CHECK: note: no fix: 'registry.h' defines 'registry', which is not inline, so a second file cannot include it
// CHECK: note: make 'registry' inline, or move it into a source file
// RUN: FileCheck %s --check-prefix=DECLARED < name.h
// DECLARED: template <> int name<int>();
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --check-prefix=LEFT --implicit-check-not=warning:
// LEFT: warning: 'Id<int>'
// RUN: clang++ main.cpp other.cpp -o program
//--- name.h
#pragma once
template <class T> int name() { return 0; }
//--- int_name.h
#include "name.h"
template <> int name<int>() { return 1; }
//--- id.h
#pragma once
template <class T> struct Id { int value; };
//--- registry.h
int registry = 0;
//--- wide_id.h
#include "id.h"
#include "registry.h"
template <> struct Id<int> { long value; };
//--- other.cpp
#include "int_name.h"
#include "wide_id.h"
Id<int> id;
//--- main.cpp
#include "id.h"
#include "name.h"
int main() { return name<int>() + Id<int>().value; }
