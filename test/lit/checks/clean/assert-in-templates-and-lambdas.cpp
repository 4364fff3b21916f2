// NDEBUG removes assertions from a template, a constructor and a constexpr method.
// One of them holds a lambda and instantiates a template.
// EXPECT: clean
// FLAGS fast.cpp: -DNDEBUG
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- ring.h
#pragma once
#include <cassert>
template <class T> bool positive(T value) { return value > 0; }
template <class T> struct Ring {
  explicit Ring(int size) : size(size) { assert(positive(size) && "empty ring"); }
  constexpr int wrap(int index) const { return assert(index >= 0), index % size; }
  int next(int index) const {
    assert([&] { return index < size; }());
    return wrap(index + 1);
  }
  int size;
};
//--- fast.cpp
#include "ring.h"
int fastNext() { return Ring<char>(4).next(3); }
//--- main.cpp
#include "ring.h"
int fastNext();
int main() { return Ring<char>(4).next(3) + fastNext(); }
