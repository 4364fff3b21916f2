// A class has a member only without NDEBUG, and a release library is linked to a debug executable.
// EXPECT: odr-conflicting-definition Node
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: node.h:5:8: warning: 'Node' lacks field 'owner' of type 'long' in lists.cpp but has it in main.cpp because of macro 'NDEBUG', so it is 8 bytes in one and 16 in the other [odr-conflicting-definition]
// CHECK: node.h:7:8: note: the first difference is here in main.cpp
// CHECK: node.h:3:9: note: the difference comes by way of 'LISTS_DEBUG', which depends on 'NDEBUG'
// CHECK: node.h:3:9: note: lists.cpp gets 'NDEBUG' as '1' from its command line
// CHECK: node.h:3:9: note: 'NDEBUG' is not defined in main.cpp
// CHECK: node.h:9:8: note: 'Node::key' is at offset 0 in lists.cpp and at 8 in main.cpp
// CHECK: note: in the program 'app'
// CHECK: note: make all files of the program agree on 'NDEBUG'
//--- CMakeLists.txt
cmake_minimum_required(VERSION 3.16)
project(sample CXX)
set(CMAKE_CXX_STANDARD 17)
add_library(lists SHARED lists.cpp)
target_compile_definitions(lists PRIVATE NDEBUG)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE lists)
//--- node.h
#pragma once
#if !defined(NDEBUG)
#define LISTS_DEBUG
#endif
struct Node {
#ifdef LISTS_DEBUG
  long owner;
#endif
  long key;
};
long keyOf(const Node &node);
//--- lists.cpp
#include "node.h"
long keyOf(const Node &node) { return node.key; }
//--- main.cpp
#include "node.h"
int main() {
  Node node{};
  node.key = 5;
  return keyOf(node) == 5 ? 0 : 1;
}
