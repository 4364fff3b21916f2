// main.cpp misses the std::hash specialization but never hashes a Key, although it
// puts one in an optional, a vector and a unique_ptr.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- key.h
#pragma once
struct Key { int id; };
inline bool operator==(Key left, Key right) { return left.id == right.id; }
//--- index.cpp
#include "key.h"
#include <unordered_set>
template <> struct std::hash<Key> {
  std::size_t operator()(Key key) const noexcept { return key.id; }
};
bool known(Key key) { return std::unordered_set<Key>{{1}}.count(key); }
//--- main.cpp
#include "key.h"
#include <memory>
#include <optional>
#include <vector>
bool known(Key key);
int main() {
  std::optional<Key> key = Key{1};
  std::vector<Key> keys{*key};
  return known(*std::make_unique<Key>(keys[0])) ? 0 : 1;
}
