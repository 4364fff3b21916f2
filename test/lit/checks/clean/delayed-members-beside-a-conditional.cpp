// With delayed parsing, only one file parses a member template. The class still has the same
// conditional members in both, so the same calls are listed.
// EXPECT: clean
// FLAGS other.cpp: -fdelayed-template-parsing
// FLAGS main.cpp: -fdelayed-template-parsing
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- actor.h
struct Actor {
  ~Actor();
  template <class T> T find() { return T(); }
#ifndef FINAL_BUILD
  void inspect();
#endif
};
template <class T> void destroy(T *item) { item->~T(); }
//--- other.cpp
#include "actor.h"
void drop(Actor *actor) { actor->find<int>(); destroy(actor); }
//--- main.cpp
#include "actor.h"
int main() { destroy<Actor>(nullptr); }
