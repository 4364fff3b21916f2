// EXPECT: odr-unstable-specialization Own<Mesh>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Own<Mesh>::~Own' has one meaning in main.cpp and another in model.cpp because 'Mesh' is incomplete where main.cpp instantiates it [odr-unstable-specialization]
// RUN: odr-tidy -p build --fix
// RUN: odr-tidy -p build | count 0
//--- mesh.h
#pragma once
struct Mesh { ~Mesh() {} };
//--- own.h
#pragma once
template <class T> struct Own { T *item = nullptr; ~Own() { delete item; } };
//--- model.cpp
#include "mesh.h"
#include "own.h"
void load() { Own<Mesh> mesh; }
//--- main.cpp
#include "own.h"
struct Mesh;
int main() { Own<Mesh> mesh; }
