// The standard allows vector, shared_ptr and function over a type that is
// incomplete in one file, or that is still being defined.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- tree.h
#pragma once
#include <functional>
#include <memory>
#include <vector>
struct Style;
struct Tree : std::enable_shared_from_this<Tree> {
  std::vector<Tree> children;
  std::shared_ptr<Style> style;
  std::weak_ptr<Tree> parent;
  std::function<void(const Style &, Tree &)> restyle;
};
void decorate(Tree &tree);
//--- style.cpp
struct Style { int weight = 400; };
#include "tree.h"
void decorate(Tree &tree) { tree.style = std::make_shared<Style>(); }
//--- main.cpp
#include "tree.h"
int main() {
  Tree tree;
  decorate(tree);
  tree.children.push_back(Tree(tree));
  return tree.children[0].style ? 0 : 1;
}
