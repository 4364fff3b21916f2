// The library's own source reads its header as user code, and its user reads it
// as system code. Both see the partial specialization beside the template.
// EXPECT: clean
// FLAGS main.cpp: -isystem lib
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- lib/print.h
#pragma once
template <class T> struct Printer { int style = 0; };
template <class T> struct Printer<T *> { long style = 1; };
//--- lib/print.cpp
#include "print.h"
long pointerStyle() { return Printer<int *>().style; }
//--- main.cpp
#include <print.h>
struct Tile {};
int main() { return Printer<Tile>().style + Printer<Tile *>().style == 1 ? 0 : 1; }
