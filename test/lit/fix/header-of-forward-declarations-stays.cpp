// The include goes to the use, and fwd.h stays as light as it was.
// RUN: %unpack
// RUN: cp fwd.h fwd.before
// RUN: odr-tidy --fix | FileCheck %s
// RUN: diff fwd.h fwd.before
// RUN: odr-tidy

// CHECK: model.h:4:1: note: include "mesh.h" here

//--- slot.h
#pragma once
template <class T, class = void> struct Slot { T *remote; };
template <class T> struct Slot<T, decltype(void(sizeof(T)))> { T local; };
//--- fwd.h
#pragma once
struct Mesh;
//--- mesh.h
#pragma once
#include "fwd.h"
struct Mesh { long vertices, faces; };
//--- model.h
#pragma once
#include "fwd.h"
#include "slot.h"
struct Model { Slot<Mesh> mesh; };
//--- full.cpp
#include "mesh.h"
#include "model.h"
//--- main.cpp
#include "model.h"
int main() {}
