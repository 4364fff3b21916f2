// Node is incomplete when Link<Node> is instantiated, and has no Pool when it is
// complete either.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- link.h
#pragma once
#include <type_traits>
template <class T, class = void> struct Link { T *address; };
template <class T> struct Link<T, std::void_t<typename T::Pool>> { unsigned short index; };
struct Node;
struct List { Link<Node> head; };
//--- node.cpp
#include "link.h"
struct Node { Link<Node> next; };
bool last(const Node &node) { return !node.next.address; }
//--- main.cpp
#include "link.h"
int main() { return List().head.address != nullptr; }
