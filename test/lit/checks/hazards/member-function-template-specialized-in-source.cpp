// A member template of a plain class is specialized for void in the library's
// source only. main.cpp instantiates the general body.
// EXPECT: odr-missing-specialization reserve<void
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:28: warning: 'Pool::reserve<void>' comes from the primary template in main.cpp but from an explicit specialization in pool.cpp (latent) [odr-missing-specialization]
// CHECK: pool.cpp:2:23: note: main.cpp does not see this specialization
// CHECK: pool.h:8:1: note: declare the specialization here
//--- pool.h
#pragma once
template <class T> struct Width { static constexpr int value = 8; };
class Pool {
public:
  template <class T = void> int reserve(int entries);
};
template <class T> int Pool::reserve(int entries) { return entries * Width<T>::value; }
//--- pool.cpp
#include "pool.h"
template <> int Pool::reserve<void>(int entries) { return entries; }
//--- main.cpp
#include "pool.h"
int main() { return Pool().reserve(3) == 3 ? 0 : 1; }
