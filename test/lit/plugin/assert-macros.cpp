// The plugin reads no settings, so it is told of assertion macros by a flag.
// RUN: %unpack
// RUN: clang++ -fplugin=%plugin -c a.cpp b.cpp
// RUN: %exits 1 odr-tidy --linked a.o b.o | FileCheck %s
// RUN: clang++ -fplugin=%plugin '-fplugin-arg-odr_tidy-assert-macro=CHECK*' -c a.cpp b.cpp
// RUN: %exits 0 odr-tidy --linked a.o b.o

// CHECK: warning: 'half{{.*}} [odr-conflicting-definition]

//--- half.h
inline int half(int n) { CHECK_EVEN(n); return n / 2; }
//--- a.cpp
void fail();
#define CHECK_EVEN(n) (n % 2 ? fail() : void())
#include "half.h"
//--- b.cpp
#define CHECK_EVEN(n) void()
#include "half.h"
