// Each file uses other implicit members, default arguments and members of a class
// template, so each has instantiated a different part of the same definitions.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- bag.h
#pragma once
#include <string>
template <class T> struct Bag {
  static constexpr int width = sizeof(T);
  enum class State { empty, full };
  struct Slot { T item; };
  T first = T();
  auto get() const { return first; }
  void put(T item = T()) noexcept(sizeof(T) < 8) { first = item; }
  friend bool operator==(const Bag &left, const Bag &right) { return left.first == right.first; }
};
struct Shelf { Bag<std::string> names; };
//--- copy.cpp
#include "bag.h"
bool copies(const Shelf &shelf) {
  Shelf other = shelf;
  other.names.put();
  return other.names == shelf.names && Bag<std::string>::width > 0;
}
//--- main.cpp
#include "bag.h"
bool copies(const Shelf &shelf);
int main() {
  Shelf shelf;
  shelf = Shelf();
  Bag<std::string>::Slot slot{shelf.names.get()};
  return copies(shelf) && slot.item.empty() ? int(Bag<std::string>::State::empty) : 1;
}
