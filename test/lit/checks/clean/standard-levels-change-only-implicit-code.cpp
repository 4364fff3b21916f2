// The same tokens give other trees at each level: elided copies, rewritten
// comparisons, implicit moves, constexpr lambdas and inline static members.
// EXPECT: clean
// FLAGS old.cpp: -std=c++11
// FLAGS new.cpp: -std=c++20
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- label.h
#pragma once
#include <string>
#include <vector>
struct Label {
  static constexpr int limit = 8;
  std::string text;
  int size = 0;
};
inline Label makeLabel(const std::string &text) {
  Label label = Label();
  label.text = text != "" ? text : std::string("none");
  return label;
}
inline int longest(const std::vector<Label> &labels) {
  auto length = [](const Label &label) { return int(label.text.size()); };
  int best = 0;
  for (auto it = labels.begin(); it != labels.end(); ++it)
    best = length(*it) > best ? length(*it) : best;
  for (const Label &label : labels)
    best += label.text < "a";
  return best < Label::limit ? best : int(Label::limit);
}
//--- old.cpp
#include "label.h"
int oldLongest() { return longest({makeLabel("ab")}); }
//--- new.cpp
#include "label.h"
int newLongest() { return longest({makeLabel("ab")}); }
//--- main.cpp
#include "label.h"
int oldLongest();
int newLongest();
int main() { return longest({makeLabel("ab")}) * 2 == oldLongest() + newLongest() ? 0 : 1; }
