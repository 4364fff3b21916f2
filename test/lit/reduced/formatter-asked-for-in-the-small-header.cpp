// The library's small header asks whether a type has a formatter, and its large
// header supplies one. The answer depends on link order.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 main.cpp lib.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'Formatter<char *>' comes from the primary template in main.cpp but from a partial specialization in lib.cpp
// ONE: formattable 1
// TWO: formattable 0
//--- base.h
template <class T> struct Formatter { Formatter() = delete; };
template <class T> bool formattable() { return __is_constructible(Formatter<T>); }
//--- format.h
#include "base.h"
template <class T> struct Formatter<T *> {};
//--- lib.cpp
#include "format.h"
bool canFormatText() { return formattable<char *>(); }
//--- main.cpp
#include "base.h"
#include <cstdio>
int main() { std::printf("formattable %d\n", formattable<char *>()); }
