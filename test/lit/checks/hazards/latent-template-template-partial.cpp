// A partial specialization for any container template matches std::vector<int>.
// EXPECT: odr-missing-specialization Depth<std::vector<int
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:21: warning: 'Depth<std::vector<int>>' comes from the primary template in main.cpp, but a partial specialization that scalar.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: depth_container.h:3:71: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "depth_container.h" here
//--- depth.h
#pragma once
template <class T> struct Depth { static constexpr int value = 0; };
//--- depth_container.h
#pragma once
#include "depth.h"
template <template <class...> class C, class T, class... Rest> struct Depth<C<T, Rest...>> {
  static constexpr int value = 1;
};
//--- scalar.cpp
#include "depth_container.h"
int scalarDepth() { return Depth<char>::value; }
//--- main.cpp
#include "depth.h"
#include <vector>
int scalarDepth();
int main() { return Depth<std::vector<int>>::value + scalarDepth(); }
