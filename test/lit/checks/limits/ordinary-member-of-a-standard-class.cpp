// Of the standard library's member functions, only static ones and call
// operators are recorded.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-missing-specialization]
//--- tile.h
#include <vector>
struct Tile {};
//--- clear.cpp
#include "tile.h"
template <> void std::vector<Tile>::clear() noexcept {}
//--- main.cpp
#include "tile.h"
int main() { std::vector<Tile>().clear(); }
