// A gate answers no for any type that is only declared. Four types meet it that way. Only Panel changes a
// class's size today, so the one warning leads with it.
// EXPECT: odr-unstable-specialization Window
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: window.h:4:28: warning: 'Ref<Panel>' comes from the primary template in main.cpp but from a partial specialization in window.cpp because 'Panel' is incomplete where main.cpp instantiates 'IsComplete<Panel>', so 'Window' is 16 bytes in one and 24 in the other [odr-unstable-specialization]
// CHECK: ref.h:4:41: note: the choice rests on this: 'IsComplete<Panel>' comes from the primary template in main.cpp but from a partial specialization in window.cpp
// CHECK: window.h:3:8: note: main.cpp has only this declaration of 'Panel' at that point
// CHECK: panel.h:3:8: note: 'Panel' is defined here
// CHECK: window.h:4:39: note: 'Window::depth' is at offset 8 in main.cpp and at 16 in window.cpp
// CHECK: app.h:6:25: note: with the same cause: 'IsComplete<Clock>'
// CHECK: app.h:6:43: note: with the same cause: 'IsComplete<Files>'
// CHECK: app.h:6:61: note: with the same cause: 'IsComplete<Input>'
// CHECK: window.h:3:1: note: include "panel.h" here
// CHECK: window.h:3:1: note: remove this forward declaration
// CHECK: app.h:3:1: note: include "services.h" here
// CHECK: app.h:3:1: note: remove this forward declaration
// CHECK: app.h:4:1: note: remove this forward declaration
// CHECK: app.h:5:1: note: remove this forward declaration
//--- ref.h
#pragma once
#include <type_traits>
struct Actor { long id; };
template <class T, class = void> struct IsComplete : std::false_type {};
template <class T> struct IsComplete<T, std::void_t<decltype(sizeof(T))>> : std::true_type {};
template <class T> using IsActor = std::conjunction<IsComplete<T>, std::is_base_of<Actor, T>>;
template <class T, class = void> struct Ref { T *target; };
template <class T> struct Ref<T, std::enable_if_t<IsActor<T>::value>> { T *target; long savedId; };
//--- app.h
#pragma once
#include "ref.h"
struct Clock;
struct Files;
struct Input;
struct App { Ref<Clock> clock; Ref<Files> files; Ref<Input> input; };
//--- services.h
#pragma once
struct Clock { long now; };
struct Files { int count; };
struct Input { int key; };
//--- panel.h
#pragma once
#include "ref.h"
struct Panel : Actor { int width; };
//--- window.h
#pragma once
#include "ref.h"
struct Panel;
struct Window { Ref<Panel> body; long depth; };
long depthOf(const Window &window);
//--- window.cpp
#include "panel.h"
#include "services.h"
#include "app.h"
#include "window.h"
long depthOf(const Window &window) { return window.depth; }
//--- main.cpp
#include "app.h"
#include "services.h"
#include "window.h"
int main() {
  static Window windows[2] = {{{}, 2}};
  return depthOf(windows[0]) == 2 ? 0 : 1;
}
