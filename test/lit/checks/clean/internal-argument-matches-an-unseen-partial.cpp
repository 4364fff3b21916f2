// The partial specialization that main.cpp misses matches, but each argument is
// private to main.cpp: an unnamed-namespace type, a lambda and a static's address.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- box.h
#pragma once
template <class T> struct Box { T value; };
template <int *Address> struct At {};
//--- owner.cpp
#include "box.h"
template <class T> struct Box<T *> { T *value; bool owned; };
bool owns() { return Box<char *>().owned; }
//--- main.cpp
#include "box.h"
namespace { struct Secret {}; }
static int counter;
static auto action = [] {};
bool owns();
int main() {
  Box<Secret *> secret{};
  Box<At<&counter> *> at{};
  Box<decltype(action) *> callback{&action};
  return owns() || secret.value || at.value || !callback.value;
}
