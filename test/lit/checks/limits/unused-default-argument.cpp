// A default argument counts only where an inline function or a template uses it.
// FLAGS main.cpp: -DTRIES=3
// FLAGS other.cpp: -DTRIES=9
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- link.h
struct Link { void connect(int tries = TRIES); };
//--- other.cpp
#include "link.h"
//--- main.cpp
#include "link.h"
int main() {}
