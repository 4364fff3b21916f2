// EXPECT: odr-conflicting-definition drop
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: drop.h:2:13: warning: 'drop' has one meaning in main.cpp and another in model.cpp because main.cpp deletes 'Mesh' while it is incomplete [odr-conflicting-definition]
// CHECK: note: only model.cpp calls this destructor
//--- drop.h
struct Mesh;
inline void drop(Mesh *mesh) { delete mesh; }
//--- model.cpp
struct Buffer { ~Buffer() {} };
struct Mesh { Buffer faces; };
#include "drop.h"
//--- main.cpp
#include "drop.h"
int main() { drop(nullptr); }
