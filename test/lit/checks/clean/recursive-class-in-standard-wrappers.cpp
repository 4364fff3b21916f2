// Node is incomplete when these are instantiated, as the library allows.
// EXPECT: clean
// STD: c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- node.h
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>
template <class T> struct Box { using Pointer = std::unique_ptr<T>; Pointer p; static constexpr bool big = sizeof(Pointer) > 8; };
struct Node : std::enable_shared_from_this<Node> {
  std::variant<int, std::vector<Node>, Box<Node>, std::shared_ptr<Node>> value;
  std::optional<Box<Node>> next;
  std::function<void(Node &)> visit;
  std::map<std::string, Box<Node>> named;
};
//--- tree.cpp
#include "node.h"
Node make() { Node n; n.value = 1; return n; }
//--- main.cpp
#include "node.h"
int main() { return Node().next.has_value() + Box<Node>::big; }
