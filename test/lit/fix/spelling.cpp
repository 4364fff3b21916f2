// Each header gets the include in its own way, and all of them resolve.
// FLAGS full.cpp: -Iinclude
// FLAGS main.cpp: -Iinclude
// RUN: %unpack
// RUN: odr-tidy --fix | FileCheck %s
// RUN: odr-tidy

// As its neighbour is spelled, though other files spell it otherwise:
// CHECK-DAG: include/lib/inner.h:3:1: note: include "pointers.h" here
// CHECK-DAG: game/quoted.h:3:1: note: include "lib/pointers.h" here
// As other files spell it:
// CHECK-DAG: game/bare.h:2:1: note: include <lib/pointers.h> here
// By a relative path, since the way of the other files leads elsewhere:
// CHECK-DAG: game/far.h:3:1: note: include "../flags.h" here

//--- include/lib/box.h
#pragma once
template <class T> struct Box { T item; };
//--- include/lib/pointers.h
#pragma once
#include "box.h"
template <class T> struct Box<T *> { T *item; long tag; };
//--- flags.h
#pragma once
#include <lib/box.h>
template <> struct Box<bool> { long bits; };
//--- game/flags.h
#error not this one
//--- include/lib/inner.h
#pragma once
#include "box.h"
struct Inner { Box<int *> a; };
//--- game/quoted.h
#pragma once
#include "lib/box.h"
struct Quoted { Box<char *> a; };
//--- game/bare.h
#pragma once
struct Bare { Box<long *> a; };
//--- game/far.h
#pragma once
#include "lib/box.h"
struct Far { Box<bool> a; };
//--- all.h
#include <lib/box.h>
#include "game/bare.h"
#include "game/far.h"
#include "game/quoted.h"
#include <lib/inner.h>
//--- full.cpp
#include "flags.h"
#include <lib/pointers.h>
#include "all.h"
//--- main.cpp
#include "all.h"
int main() {}
