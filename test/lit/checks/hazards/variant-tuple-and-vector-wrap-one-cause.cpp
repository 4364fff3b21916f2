// Three holders and many library templates differ, all for one specialization.
// EXPECT: odr-missing-specialization Handle<Light
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: level.h:7:47: warning: 'Handle<Light>' comes from the primary template in main.cpp but from an explicit specialization in light.cpp, so 'Link' is 8 bytes in one and 24 in the other [odr-missing-specialization]
// CHECK: light_handle.h:3:20: note: main.cpp does not see this specialization
// CHECK: level.h:3:1: note: include "light_handle.h" here
//--- handle.h
#pragma once
struct Light;
template <class T> struct Handle { int index = 0; };
//--- light_handle.h
#pragma once
#include "handle.h"
template <> struct Handle<Light> { long index = 0, generation = 0; };
//--- level.h
#pragma once
#include "handle.h"
#include <tuple>
#include <variant>
#include <vector>
struct Selection { std::variant<int, Handle<Light>> item; };
struct Link { std::tuple<char, Handle<Light>> ends; };
struct Level {
  Selection selection;
  Link link;
  std::vector<Handle<Light>> lights;
};
void light(Level &level);
//--- light.cpp
#include "light_handle.h"
#include "level.h"
void light(Level &level) {
  level.lights.emplace_back();
  level.selection.item = level.lights.back();
}
//--- main.cpp
#include "level.h"
int main() {
  Level level;
  light(level);
  level.lights.emplace_back();
  level.selection.item = level.lights.back();
  return level.lights.size() == 2 ? 0 : 1;
}
