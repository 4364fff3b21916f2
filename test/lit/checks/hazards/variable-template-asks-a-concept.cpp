// One definition of a variable template has two values: its requires-expression
// finds an overload in one file only.
// EXPECT: odr-unstable-specialization swappable<Grid
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:21: warning: 'swappable<Grid>' is false in main.cpp but true in sort.cpp because main.cpp does not see an overload of 'exchange' [odr-unstable-specialization]
// CHECK: grid_exchange.h:3:6: note: main.cpp has not declared this 'exchange' when it instantiates 'swappable<Grid>'
// CHECK: main.cpp:2:1: note: include "grid_exchange.h" here
//--- traits.h
#pragma once
template <class T> inline constexpr bool swappable = requires(T &value) { exchange(value, value); };
struct Grid { int *cells; };
//--- grid_exchange.h
#pragma once
#include "traits.h"
void exchange(Grid &left, Grid &right);
//--- sort.cpp
#include "grid_exchange.h"
bool sortSwaps() { return swappable<Grid>; }
//--- main.cpp
#include "traits.h"
bool sortSwaps();
int main() { return swappable<Grid> == sortSwaps() ? 0 : 1; }
