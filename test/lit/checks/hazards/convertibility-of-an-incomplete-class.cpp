// is_convertible<Enemy*, Actor*> is false while Enemy is only declared, with no
// error. The finding names the user's template, not the standard trait.
// EXPECT: odr-unstable-specialization Ref<Enemy
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: squad.h:4:27: warning: 'Ref<Enemy>' comes from the primary template in main.cpp but from a partial specialization in squad.cpp because 'Enemy' is incomplete where main.cpp instantiates it, so 'Squad' is 16 bytes in one and 24 in the other [odr-unstable-specialization]
// CHECK: squad.h:3:8: note: main.cpp has only this declaration of 'Enemy' at that point
// CHECK: squad.cpp:2:8: note: 'Enemy' is defined here
// CHECK: squad.h:4:39: note: 'Squad::size' is at offset 8 in main.cpp and at 16 in squad.cpp
// CHECK: squad.cpp:2:8: note: move it into a header, and include that wherever 'Ref<Enemy>' is used
//--- ref.h
#pragma once
#include <type_traits>
struct Actor {};
template <class T, class = void> struct Ref { T *target; };
template <class T> struct Ref<T, std::enable_if_t<std::is_convertible<T *, Actor *>::value>> {
  T *target;
  long id;
};
//--- squad.h
#pragma once
#include "ref.h"
struct Enemy;
struct Squad { Ref<Enemy> leader; int size; };
unsigned long squadBytes();
//--- squad.cpp
#include "ref.h"
struct Enemy : Actor {};
#include "squad.h"
unsigned long squadBytes() { return sizeof(Squad); }
//--- main.cpp
#include "squad.h"
int main() { return squadBytes() == sizeof(Squad) ? 0 : 1; }
