// Each file includes other standard headers, so each sees other specializations
// and overloads of the library, around the same user types.
// EXPECT: clean
// STD: c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- item.h
#pragma once
#include <string>
#include <vector>
struct Item { std::string name; int count; };
int total(const std::vector<Item> &items);
int visit(std::vector<Item> items);
//--- total.cpp
#include "item.h"
#include <ranges>
int total(const std::vector<Item> &items) {
  int sum = 0;
  for (int count : items | std::views::transform(&Item::count))
    sum += count;
  return sum;
}
//--- visit.cpp
#include <functional>
#include <memory>
#include <variant>
#include "item.h"
int visit(std::vector<Item> items) {
  std::variant<int, Item> first = items.front();
  std::function<int(const Item &)> count = [](const Item &item) { return item.count; };
  items.push_back(*std::make_shared<Item>(std::get<Item>(first)));
  return count(items.back());
}
//--- main.cpp
#include "item.h"
int main() {
  std::vector<Item> items;
  items.push_back({"bolt", 2});
  return total(items) == visit(items) ? 0 : 1;
}
