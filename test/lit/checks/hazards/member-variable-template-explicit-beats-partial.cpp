// A member variable template is explicitly specialized in one file, and the other
// file takes a partial specialization. (Missed: no warning at all.)
// EXPECT: odr-missing-specialization rank<int *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:28: warning: 'Types::rank<int *>' comes from a partial specialization in main.cpp but from an explicit specialization in one.cpp (latent) [odr-missing-specialization]
// CHECK: one.cpp:2:41: note: main.cpp does not see this specialization
// CHECK: one.cpp:2:41: note: move it into a header, and include that wherever 'Types::rank<int *>' is used
//--- rank.h
#pragma once
struct Types { template <class T> static constexpr int rank = 0; };
template <class T> inline constexpr int Types::rank<T *> = 1;
//--- one.cpp
#include "rank.h"
template <> inline constexpr int Types::rank<int *> = 2;
//--- main.cpp
#include "rank.h"
int main() { return Types::rank<int *>; }
