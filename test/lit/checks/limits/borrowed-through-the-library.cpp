// Calls inside the standard library are followed only to static operators.
// FLAGS main.cpp: -DSLOTS=3
// FLAGS other.cpp: -DSLOTS=9
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- pool.h
#include <memory>
struct Pool { Pool(int slots = SLOTS) {} };
//--- other.cpp
#include "pool.h"
auto pool = std::make_unique<Pool>();
//--- main.cpp
#include "pool.h"
int main() { std::make_unique<Pool>(); }
