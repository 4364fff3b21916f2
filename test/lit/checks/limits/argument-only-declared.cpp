// Where no file that sees the specialization defines the argument, its forward
// declaration passes for its home.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build --checks=odr-fragile-* | FileCheck %s
// CHECK: warning: {{.*}} [odr-fragile-specialization]
//--- events.h
template <class T> struct Events {};
//--- door.cpp
struct Door {};
//--- door_events.h
#include "events.h"
struct Door;
template <> struct Events<Door> { int knocks; };
//--- main.cpp
#include "door_events.h"
int main() {}
