// Together, sees.cpp and misses.cpp make one finding, which is in scene.h.
//--- ref.h
#pragma once
template <class T> struct Ref { T *p; };
struct Actor {};
//--- wide.h
#pragma once
#include "ref.h"
template <class T> struct Ref<T *> { T *p; long id; };
//--- scene.h
#pragma once
#include "ref.h"
struct Scene {
  Ref<Actor *> hero;
  int frame;
};
//--- sees.cpp
#include "wide.h"
#include "scene.h"
int sees(Scene &s) { return s.frame; }
//--- misses.cpp
#include "scene.h"
int misses(Scene &s) { return s.frame; }
