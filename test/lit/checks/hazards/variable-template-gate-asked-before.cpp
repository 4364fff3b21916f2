// The gate's variable was instantiated earlier, for another purpose.
// EXPECT: odr-missing-specialization Ref<Hero
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: scene.h:2:26: warning: 'Ref<Hero>' comes from the primary template in main.cpp but from a partial specialization in update.cpp because main.cpp misses the specialization for 'isActor<Hero>', so 'Scene' is 16 bytes in one and 24 in the other [odr-missing-specialization]
// CHECK: ref.h:3:42: note: the choice rests on this: 'isActor<Hero>' comes from the primary template in main.cpp but from an explicit specialization in update.cpp
// CHECK: update.cpp:3:35: note: main.cpp does not see this specialization
// CHECK: scene.h:2:37: note: 'Scene::frame' is at offset 8 in main.cpp and at 16 in update.cpp
// CHECK: update.cpp:3:35: note: move it into a header, and include that wherever 'isActor<Hero>' is used
//--- ref.h
#include <type_traits>
struct Hero;
template <class T> inline constexpr bool isActor = false;
template <class T, class = void> struct Ref { T *p; };
template <class T> struct Ref<T, std::enable_if_t<isActor<T>>> { T *p; long id; };
//--- scene.h
constexpr bool known = isActor<Hero>;
struct Scene { Ref<Hero> hero; long frame; };
//--- update.cpp
#include "ref.h"
struct Hero {};
template <> inline constexpr bool isActor<Hero> = true;
#include "scene.h"
//--- main.cpp
#include "ref.h"
#include "scene.h"
int main() {}
