// A probe can declare a specialization that a conditional hides, but not the
// alias that its gate needs, so the pair stays undecided.
// FLAGS sound.cpp: -DCOUNTED
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-missing-specialization]
//--- ref.h
#pragma once
template <class T, class = void> struct Ref { T *target; };
#ifdef COUNTED
template <class T> using IfCounted = typename T::Counted;
template <class T> struct Ref<T, IfCounted<T>> { T *target; long uses; };
#endif
//--- sound.cpp
#include "ref.h"
//--- main.cpp
#include "ref.h"
struct Actor { using Counted = void; };
int main() { return sizeof(Ref<Actor>); }
