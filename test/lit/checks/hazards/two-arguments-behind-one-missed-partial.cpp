// One partial specialization is missed for two arguments: two findings.
// EXPECT: odr-missing-specialization Ref<Door
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: room.h:7:13: warning: 'Ref<Door>' comes from the primary template in main.cpp but from a partial specialization in room.cpp, so 'Room' is 24 bytes in one and 40 in the other [odr-missing-specialization]
// CHECK: actor_ref.h:4:27: note: main.cpp does not see this specialization
// CHECK: room.h:8:12: note: 'Room::rug' is at offset 8 in main.cpp and at 16 in room.cpp
// CHECK: room.h:9:13: note: with the same cause: 'Ref<Lamp>' is 8 bytes in main.cpp and 16 in room.cpp
// CHECK: room.h:3:1: note: include "actor_ref.h" here
//--- ref.h
#pragma once
struct Actor {};
template <class T, class = void> struct Ref { T *target; };
//--- actor_ref.h
#pragma once
#include "ref.h"
#include <type_traits>
template <class T> struct Ref<T, std::enable_if_t<std::is_base_of_v<Actor, T>>> {
  T *target;
  long id;
};
//--- room.h
#pragma once
#include "ref.h"
struct Door : Actor {};
struct Lamp : Actor {};
struct Rug {};
struct Room {
  Ref<Door> door;
  Ref<Rug> rug;
  Ref<Lamp> lamp;
};
unsigned long roomSize();
//--- room.cpp
#include "actor_ref.h"
#include "room.h"
unsigned long roomSize() { return sizeof(Room); }
//--- main.cpp
#include "room.h"
int main() { return roomSize() == sizeof(Room) ? 0 : 1; }
