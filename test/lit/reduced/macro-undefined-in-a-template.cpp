// One file turns a macro off, so a template that uses it calls a function of
// that name. Which body runs depends on link order.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 main.cpp lib.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'Array<T>::fill' has one body in lib.cpp and another in main.cpp because of macro 'NO_MACROS'
// CHECK: note: the difference comes by way of 'WRAP', which depends on 'NO_MACROS'
// ONE: filled 2
// TWO: filled -1
//--- array.h
#ifndef NO_MACROS
#define WRAP(value) (value).n
#endif
struct Cell { int n; };
template <class T> struct Array { int fill(T value) { return WRAP(value); } };
//--- lib.cpp
#include "array.h"
int fillOne() { return Array<Cell>().fill({1}); }
//--- main.cpp
#define NO_MACROS
#include "array.h"
#include <cstdio>
int WRAP(Cell) { return -1; }
int main() { std::printf("filled %d\n", Array<Cell>().fill({2})); }
