// main.cpp instantiates Wire<bool> but not the members that wire.cpp specializes.
// Naming one in decltype or sizeof instantiates no definition.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- wire.h
#pragma once
template <class T> struct Wire {
  int size() const { return sizeof(T); }
  int tag() const { return 0; }
  struct State { int step; };
  static int sent;
};
template <class T> int Wire<T>::sent = 0;
template <class T> int encode(T) { return 0; }
//--- wire.cpp
#include "wire.h"
template <> int Wire<bool>::tag() const { return 1; }
template <> struct Wire<bool>::State { long bits; };
template <> int Wire<bool>::sent = 5;
template <> int encode(bool) { return 1; }
//--- main.cpp
#include "wire.h"
int main() {
  Wire<bool> wire;
  decltype(wire.tag()) size = wire.size();
  return size + sizeof(encode(true)) == 5 ? 0 : 1;
}
