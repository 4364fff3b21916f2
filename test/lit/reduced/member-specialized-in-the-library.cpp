// The library specializes a member template in a source file. An unoptimized
// build calls that, and an optimized one inlines the general body.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 -O2 lib.cpp main.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'Pool::reserve<void>' comes from the primary template in main.cpp but from an explicit specialization in lib.cpp
// ONE: 10 bytes
// TWO: {{^}}0 bytes
//--- pool.h
template <class T> constexpr int entrySize = 0;
struct Pool { template <class T = void> int reserve(int n) { return n * entrySize<T>; } };
//--- lib.cpp
#include "pool.h"
template <> int Pool::reserve<void>(int n) { return n; }
//--- main.cpp
#include "pool.h"
#include <cstdio>
int main() { std::printf("%d bytes\n", Pool().reserve(10)); }
