// Scene and Prototype both hold Ref<Actor>, but no one file that sees the
// specialization has both. It is still one finding, and one fix for both.
// EXPECT: odr-missing-specialization 'Ref<Actor>'
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: prototype.h:3:31: warning: 'Ref<Actor>' comes from the primary template in save.cpp but from an explicit specialization in load.cpp, so 'Prototype' is 16 bytes in one and 24 in the other [odr-missing-specialization]
// CHECK: big.h:3:20: note: save.cpp does not see this specialization
// CHECK: prototype.h:3:45: note: 'Prototype::copies' is at offset 8 in save.cpp and at 16 in load.cpp
// CHECK: ref.h:3:27: note: the size is 8 bytes in save.cpp
// CHECK: big.h:3:20: note: the size is 16 bytes in load.cpp, scene.cpp
// CHECK: prototype.h:3:1: note: include "big.h" here
// CHECK: scene.h:3:1: note: include "big.h" here
//--- ref.h
#pragma once
struct Actor {};
template <class T> struct Ref { T *p; };
//--- big.h
#pragma once
#include "ref.h"
template <> struct Ref<Actor> { Actor *p; long id; };
//--- scene.h
#pragma once
#include "ref.h"
struct Scene { Ref<Actor> root; double time; };
//--- prototype.h
#pragma once
#include "ref.h"
struct Prototype { Ref<Actor> original; int copies; };
//--- save.cpp
#include "scene.h"
#include "prototype.h"
int main() { Scene s{}; Prototype p{}; return p.copies + int(s.time); }
//--- scene.cpp
#include "big.h"
#include "scene.h"
double now(Scene &s) { return s.time; }
//--- load.cpp
#include "big.h"
#include "prototype.h"
int copies(Prototype &p) { return p.copies; }
