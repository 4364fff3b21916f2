// One macro turns a partial specialization on in one file, and another uses three other arguments. That is one
// latent cause.
// EXPECT: odr-missing-specialization
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:11: warning: 'Show<Box<int>>' comes from the primary template in main.cpp, but a partial specialization that box_test.cpp sees would be chosen, because of macro 'SHOW_BOXES' (latent) [odr-missing-specialization]
// CHECK: show.h:5:27: note: main.cpp does not see this specialization
// CHECK: show.h:5:27: note: 'SHOW_BOXES' is not defined in main.cpp
// CHECK: box_test.cpp:1:9: note: box_test.cpp gets 'SHOW_BOXES' here
// CHECK: main.cpp:3:37: note: with the same cause: 'Show<Box<char>>' (latent)
// CHECK: main.cpp:3:64: note: with the same cause: 'Show<Box<long>>' (latent)
// CHECK: note: define 'SHOW_BOXES' in all files of the program, or in none
//--- show.h
#pragma once
template <class T> struct Box { T item; };
template <class T> struct Show { static const char *text() { return "?"; } };
#ifdef SHOW_BOXES
template <class T> struct Show<Box<T>> { static const char *text() { return "box"; } };
#endif
//--- box_test.cpp
#define SHOW_BOXES
#include "show.h"
const char *boxTest() { return Show<Box<float>>::text(); }
//--- main.cpp
#include "show.h"
int main() {
  return *Show<Box<int>>::text() + *Show<Box<char>>::text() + *Show<Box<long>>::text();
}
