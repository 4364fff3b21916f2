// main.cpp does not compile, but Scene is laid out before its error. Point comes
// after, and error recovery has dropped a field of it.
// EXPECT: odr-missing-specialization Ref<Actor
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:27: warning: 'Ref<Actor>' comes from the primary template in main.cpp but from an explicit specialization in update.cpp, so it is 8 bytes in one and 16 in the other (latent) [odr-missing-specialization]
// CHECK: update.cpp:2:20: note: main.cpp does not see this specialization
// CHECK: update.cpp:2:20: note: move it into a header, and include that wherever 'Ref<Actor>' is used
//--- scene.h
#pragma once
struct Actor;
template <class T> struct Ref { T *target; };
//--- point.h
struct Point { Real x; int y; };
//--- update.cpp
#include "scene.h"
template <> struct Ref<Actor> { Actor *target; long id; };
using Real = double;
#include "point.h"
//--- main.cpp
#include "scene.h"
struct Scene { Ref<Actor> hero; };
#include "point.h"
int main() {}
