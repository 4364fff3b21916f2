// A test redefines the library's assertion to throw, and links the library as
// it was built. Whether it throws depends on link order.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 main.cpp lib.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'narrow' has one body in lib.cpp and another in main.cpp because of macro 'LIB_ASSERT'
// ONE: not thrown
// TWO: caught
//--- narrow.h
#ifndef LIB_ASSERT
#define LIB_ASSERT(condition) (void)(condition)
#endif
inline unsigned narrow(int n) { LIB_ASSERT(n >= 0); return n; }
//--- lib.cpp
#include "narrow.h"
unsigned width() { return narrow(1); }
//--- main.cpp
#define LIB_ASSERT(condition) ((condition) ? (void)0 : throw 1)
#include "narrow.h"
#include <cstdio>
int main() try { narrow(-1); std::puts("not thrown"); } catch (int) { std::puts("caught"); }
