// In a body, equal tokens are followed to the functions, constants and aliases
// that they name, but not to variables and classes.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- next.h
inline int next() { return ++counter; }
//--- other.cpp
namespace editor { int counter; }
using namespace editor;
#include "next.h"
//--- main.cpp
namespace game { int counter; }
using namespace game;
#include "next.h"
int main() { return next(); }
