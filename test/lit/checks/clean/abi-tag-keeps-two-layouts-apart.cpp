// The flag that adds a member also adds an ABI tag, so the classes, their
// methods and the templates over them have different symbols.
// EXPECT: clean
// FLAGS checked.cpp: -DCHECKED
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- iterator.h
#pragma once
#ifdef CHECKED
struct [[gnu::abi_tag("checked")]] Iterator {
  long index = 0, limit = 4;
  long left() const { return limit - index; }
};
#else
struct Iterator {
  long index = 0;
  long left() const { return -1; }
};
#endif
template <class T> struct Pair { T first, last; };
//--- checked.cpp
#include "iterator.h"
long checkedLeft() { return Pair<Iterator>().first.left(); }
//--- main.cpp
#include "iterator.h"
long checkedLeft();
int main() { return Pair<Iterator>().first.left() == -1 && checkedLeft() == 4 ? 0 : 1; }
