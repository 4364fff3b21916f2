// A member's template argument is of an enumeration that one file has only declared.
// The value, and so the type, is the same in both.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- slot.h
enum class Kind : int;
template <Kind K> struct Slot { int n; };
struct Table { Slot<Kind{}> first; };
//--- kind.h
enum class Kind : int { None, Some };
//--- a.cpp
#include "kind.h"
#include "slot.h"
int main() {}
//--- b.cpp
#include "slot.h"
