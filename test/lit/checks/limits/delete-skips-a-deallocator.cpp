// Of a delete-expression, only the destructor is recorded.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-unstable-specialization]
//--- drop.h
struct Node;
template <class T> void drop(T *item) { delete item; }
//--- pool.cpp
#include "drop.h"
struct Node { static void operator delete(void *) {} };
void release(Node *node) { drop(node); }
//--- main.cpp
#include "drop.h"
int main() { drop<Node>(nullptr); }
