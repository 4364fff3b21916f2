// __COUNTER__ only makes up the name of a local guard in an inline function, so all copies behave alike.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- guard.h
#pragma once
struct Bump {
  int &count;
  ~Bump() { ++count; }
};
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define ON_EXIT_BUMP(count) Bump JOIN(guard, __COUNTER__){count}
inline void visit(int &count) { ON_EXIT_BUMP(count); }
//--- other.cpp
static const int unrelated[] = {__COUNTER__, __COUNTER__};
#include "guard.h"
void visitElsewhere(int &count) { visit(count += unrelated[0]); }
//--- main.cpp
#include "guard.h"
void visitElsewhere(int &count);
int main() {
  int count = 0;
  visit(count);
  visitElsewhere(count);
  return count == 2 ? 0 : 1;
}
