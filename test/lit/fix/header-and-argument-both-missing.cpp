// With the specialization included, the forward declaration would still keep
// main.cpp from choosing it. One run cures both.
// RUN: %unpack
// RUN: odr-tidy --fix
// RUN: diff model.h model.fixed
// RUN: odr-tidy

//--- slot.h
#pragma once
template <class T, class = void> struct Slot { T *remote; };
//--- local.h
#pragma once
#include "slot.h"
template <class T> struct Slot<T, decltype(void(sizeof(T)))> { T local; };
//--- mesh.h
#pragma once
struct Mesh { long vertices, faces; };
//--- model.h
#pragma once
#include "slot.h"

struct Mesh;

struct Model { Slot<Mesh> mesh; };
//--- model.fixed
#pragma once
#include "slot.h"
#include "local.h"
#include "mesh.h"

struct Model { Slot<Mesh> mesh; };
//--- full.cpp
#include "local.h"
#include "mesh.h"
#include "model.h"
//--- main.cpp
#include "model.h"
int main() {}
