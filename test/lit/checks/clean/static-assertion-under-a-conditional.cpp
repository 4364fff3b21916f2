// A template has a static_assert in debug builds only.
// It generates no code.
// FLAGS b.cpp: -DNDEBUG
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- s.h
template <class T> constexpr bool fits() { return sizeof(T) <= 8; }
template <class T> void store(T) {
#ifndef NDEBUG
  static_assert(fits<T>(), "too large");
#endif
}
//--- a.cpp
#include "s.h"
int main() { store(1); }
//--- b.cpp
#include "s.h"
void b() { store(1); }
