// Two overloads, one for values and one for pointers, differ only in '.' against '->'.
// Two files include them in opposite orders.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- value.h
template <class T> auto length(const T &t) -> decltype(t.size()) { return t.size(); }
//--- pointer.h
template <class T> auto length(const T &t) -> decltype(t->size()) { return t ? t->size() : 0; }
//--- a.cpp
#include "value.h"
#include "pointer.h"
int main() {}
//--- b.cpp
#include "pointer.h"
#include "value.h"
