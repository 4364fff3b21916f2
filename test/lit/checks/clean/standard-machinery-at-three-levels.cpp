// User templates over the standard library, at three language levels and two -O levels.
// EXPECT: clean
// FLAGS old.cpp: -std=c++14 -O2 -D_FORTIFY_SOURCE=2 -DNDEBUG
// FLAGS new.cpp: -std=c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- bag.h
#include <algorithm>
#include <arpa/inet.h>
#include <cassert>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>
struct Id { int n; };
inline bool operator==(Id a, Id b) { return a.n == b.n; }
inline bool operator!=(Id a, Id b) { return !(a == b); }
inline bool operator<(Id a, Id b) { return a.n < b.n; }
template <class T> struct Bag {
  using Iterator = typename std::vector<T>::iterator;
  using Category = typename std::iterator_traits<Iterator>::iterator_category;
  std::vector<T> items;
  std::map<T, std::string> names;
  std::unique_ptr<T> spare;
  bool has(T t) { assert(t == t); return std::find(items.begin(), items.end(), t) != items.end() && t != T(); }
  void add(T t) { items.emplace_back(t); for (auto &p : names) p.second += "x"; std::sort(items.begin(), items.end()); }
};
inline int use() {
  Bag<Id> bag; bag.add(Id{1});
  char text[8]; std::snprintf(text, 8, "%d", htons(tolower(1)));
  std::ostringstream out; out << text << seed();
  return bag.has(Id{1}) + (std::string(text) != "a") + (std::make_pair(Id{1}, 1) < std::make_pair(Id{2}, 2));
}
//--- old.cpp
inline int seed() { return 0; }
#include "bag.h"
int a() { return use(); }
//--- new.cpp
inline int seed() { return 0; }
#include "bag.h"
int b() { return use(); }
//--- main.cpp
inline int seed() { return 0; }
#include "bag.h"
int main() { return use(); }
