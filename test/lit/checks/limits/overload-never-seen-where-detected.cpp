// No file has both the detection and the overload.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-unstable-specialization]
//--- money.h
struct Money {};
//--- text.cpp
#include "money.h"
void describe(Money) {}
//--- main.cpp
#include "money.h"
template <class T, class = void> struct HasText { enum { value }; };
template <class T> struct HasText<T, decltype(describe(T()))> { enum { no, value }; };
int main() { return HasText<Money>::value; }
