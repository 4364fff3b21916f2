// Scene has two layouts because of a missing specialization. With that check
// off, the difference does not come back as a conflicting definition.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build
// RUN: odr-tidy -p build --checks=-odr-missing-specialization | count 0
//--- ref.h
template <class T> struct Ref { T *target; };
//--- scene.h
struct Scene { Ref<int> hero; long frame; };
//--- update.cpp
#include "ref.h"
template <> struct Ref<int> { int *target; long id; };
#include "scene.h"
//--- main.cpp
#include "ref.h"
#include "scene.h"
int main() {}
