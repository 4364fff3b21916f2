// Only the nested class of Tree<char> is specialized, in a header that main.cpp
// leaves out.
// EXPECT: odr-missing-specialization Tree<char>::Node
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:20: warning: 'Tree<char>::Node' comes from the class template in main.cpp but from an explicit specialization in deepen.cpp, so it is 8 bytes in one and 20 in the other [odr-missing-specialization]
// CHECK: trie.h:3:32: note: main.cpp does not see this specialization
// CHECK: tree.h:3:28: note: 'Tree<char>::Node::depth' is at offset 4 in main.cpp and at 16 in deepen.cpp
// CHECK: main.cpp:2:1: note: include "trie.h" here
//--- tree.h
#pragma once
template <class T> struct Tree {
  struct Node { T key; int depth; };
};
void deepen(Tree<char>::Node &node);
//--- trie.h
#pragma once
#include "tree.h"
template <> struct Tree<char>::Node { char key[16]; int depth; };
//--- deepen.cpp
#include "trie.h"
void deepen(Tree<char>::Node &node) { node.depth = 1; }
//--- main.cpp
#include "tree.h"
int main() {
  Tree<char>::Node node{};
  deepen(node);
  return node.depth == 1 ? 0 : 1;
}
