// Both files lay Camera out too early, so they agree, but a third that included
// player.h first would not.
// EXPECT: odr-unstable-specialization Ref<Player
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: ref.h:8:29: warning: 'IsActor<Player>' rests on 'std::is_convertible<Player *, Actor *>' in camera.cpp, which would give another answer by the end of the file, because 'Player' is incomplete where camera.cpp instantiates it; 'Ref<Player>' depends on it (latent) [odr-unstable-specialization]
// CHECK: ref.h:7:8: note: camera.cpp has only this declaration of 'Player' at that point
// CHECK: player.h:3:8: note: 'Player' is defined here
//--- ref.h
#pragma once
#include <type_traits>
struct Actor {};
template <class T> struct IsActor : std::is_convertible<T *, Actor *> {};
template <class T, class = void> struct Ref { T *target; };
template <class T> struct Ref<T, std::enable_if_t<IsActor<T>::value>> { T *target; long id; };
struct Player;
struct Camera { Ref<Player> follows; };
//--- player.h
#pragma once
#include "ref.h"
struct Player : Actor {};
//--- camera.cpp
#include "player.h"
unsigned long cameraSize() { return sizeof(Camera); }
//--- main.cpp
#include "ref.h"
unsigned long cameraSize();
int main() { return cameraSize() == sizeof(Camera) ? 0 : 1; }
