// The specialization's header needs the header of the use, by way of a third.
// RUN: %unpack
// RUN: cp node.h node.before
// RUN: %exits 1 odr-tidy --fix | FileCheck %s
// RUN: diff node.h node.before

// CHECK: note: no fix: including 'node_ref.h' in 'node.h' would make an include cycle, as 'node_ref.h' includes 'graph.h', which includes 'node.h'
// CHECK-NEXT: node_ref.h:3:27: note: break the cycle, or use a separate class in place of the specialization

//--- ref.h
#pragma once
template <class T> struct Ref { T target; };
//--- node.h
#pragma once
#include "ref.h"
struct Node { Ref<Node *> next; };
//--- graph.h
#pragma once
#include "node.h"
//--- node_ref.h
#pragma once
#include "graph.h"
template <class T> struct Ref<T *> { T *target; Node *owner; };
//--- graph.cpp
#include "node_ref.h"
//--- main.cpp
#include "node.h"
int main() {}
