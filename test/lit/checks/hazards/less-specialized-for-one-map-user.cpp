// One file orders the map by the specialized std::less, the other by operator<.
// The only instantiations of std::less<Version> are inside the library.
// EXPECT: odr-missing-specialization less<Version
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:5:26: warning: 'std::less<Version>' comes from the primary template in main.cpp but from an explicit specialization in publish.cpp [odr-missing-specialization]
// CHECK: newest_first.h:5:20: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "newest_first.h" here
//--- version.h
#pragma once
struct Version { int number; };
inline bool operator<(Version left, Version right) { return left.number < right.number; }
//--- newest_first.h
#pragma once
#include "version.h"
#include <functional>
namespace std {
template <> struct less<Version> {
  bool operator()(Version left, Version right) const { return right < left; }
};
}
//--- publish.cpp
#include "newest_first.h"
#include <map>
void publish(std::map<Version, int> &releases) { releases = {{{1}, 1}, {{2}, 2}, {{3}, 3}}; }
//--- main.cpp
#include "version.h"
#include <map>
void publish(std::map<Version, int> &releases);
int main() {
  std::map<Version, int> releases;
  publish(releases);
  return releases.count({1}) == 1 ? 0 : 1;
}
