// The member template's partial specialization is used for another enclosing
// class and another argument than those of main.cpp.
// EXPECT: odr-missing-specialization Entry<char[4]
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:21: warning: 'Registry<int>::Entry<char[4]>' comes from the primary template in main.cpp, but a partial specialization that curves.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: registry_array.h:3:84: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "registry_array.h" here
//--- registry.h
#pragma once
template <class Key> struct Registry {
  template <class Value> struct Entry { Value value; };
};
//--- registry_array.h
#pragma once
#include "registry.h"
template <class Key> template <class Value, unsigned long N> struct Registry<Key>::Entry<Value[N]> {
  Value value[N];
  int used;
};
//--- curves.cpp
#include "registry_array.h"
int usedPoints() { return Registry<long>::Entry<float[2]>().used; }
//--- main.cpp
#include "registry.h"
int usedPoints();
int main() { return Registry<int>::Entry<char[4]>().value[0] + usedPoints(); }
