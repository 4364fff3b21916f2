// A test sets one of the library's options, and links the library as it was
// built. The setting that holds depends on link order.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: clang++ -std=c++17 lib.cpp main.cpp -o one && ./one | FileCheck %s --check-prefix=ONE
// RUN: clang++ -std=c++17 main.cpp lib.cpp -o two && ./two | FileCheck %s --check-prefix=TWO
// CHECK: warning: 'Context' has enumerator 'builtin' = 1 in lib.cpp but enumerator 'builtin' = 0 in main.cpp because of macro 'BUILTIN'
// ONE: builtin 1
// TWO: builtin 0
//--- context.h
#ifndef BUILTIN
#define BUILTIN 1
#endif
struct Context { enum { builtin = BUILTIN }; };
template <class C> int mode() { return C::builtin; }
//--- lib.cpp
#include "context.h"
int libraryMode() { return mode<Context>(); }
//--- main.cpp
#define BUILTIN 0
#include "context.h"
#include <cstdio>
int main() { std::printf("builtin %d\n", mode<Context>()); }
