// Every user finds the trait already instantiated. All are symptoms of the one
// missed specialization, though another fault could be taken for their cause.
// FLAGS wide.cpp: -DWIDE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: {{.*}}because main.cpp misses the specialization for 'IsActor<Door>'{{.*}} [odr-missing-specialization]
// CHECK: warning: 'Config' {{.*}} because of macro 'WIDE'{{.*}} [odr-conflicting-definition]
//--- trait.h
#pragma once
#include <type_traits>
struct Door {};
template <class T> struct IsActor : std::false_type {};
//--- actor.h
#include "trait.h"
template <> struct IsActor<Door> : std::true_type {};
//--- users.h
#include "trait.h"
static_assert(sizeof(IsActor<Door>) == 1);

template <class T, class = void> struct Ref { T *target; };
template <class T> struct Ref<T, std::enable_if_t<IsActor<T>::value>> { T *target; long id; };
template <class T, bool Counted = IsActor<T>::value> struct Slot { char bytes[Counted + 1]; };
template <class T> struct Shelf { Slot<T> slot; };
template <class T, class = std::enable_if_t<IsActor<T>::value>> char pick(int);
template <class T> long pick(...);
template <class T> struct Tag { decltype(pick<T>(0)) value; };
template <class T> long save() { return pick<T>(0); }

struct Room { Ref<Door> door; Shelf<Door> shelf; Tag<Door> tag; };
inline long saveRoom() { return save<Door>(); }

struct Config {
#ifdef WIDE
  long extra;
#endif
  int size;
};
//--- wide.cpp
#include "actor.h"
#include "users.h"
//--- main.cpp
#include "users.h"
int main() {}
