// Order is told by position in the source, and one expansion has one position.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-late-specialization]
//--- main.cpp
template <class T> struct Box { T item; };
#define BOTH                                                                   \
  struct Route { Box<int *> first; };                                          \
  template <class T> struct Box<T *> { T *item; bool owned; };
BOTH
int main() {}
