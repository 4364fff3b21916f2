// Of what has internal linkage, only free functions and constants are compared.
// FLAGS main.cpp: -DV=1
// FLAGS other.cpp: -DV=2
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- step.h
namespace { struct Step { int operator()() { return V; } }; }
static int start = V;
inline int next() { return start + Step()(); }
//--- other.cpp
#include "step.h"
//--- main.cpp
#include "step.h"
int main() {}
