// The header promises an instantiation of Buffer<bool>, and lays it out from the
// primary. The source that keeps the promise sees a partial specialization.
// EXPECT: odr-missing-specialization Buffer<bool
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:24: warning: 'Buffer<bool, 64>' comes from the primary template in main.cpp but from a partial specialization in buffer.cpp, so it is 64 bytes in one and 8 in the other [odr-missing-specialization]
// CHECK: buffer.cpp:2:25: note: main.cpp does not see this specialization
// CHECK: buffer.cpp:2:25: note: move it into a header, and include that wherever 'Buffer<bool, 64>' is used
//--- buffer.h
#pragma once
template <class T, int N> struct Buffer {
  T items[N];
  int size() const { return N; }
};
//--- buffer.cpp
#include "buffer.h"
template <int N> struct Buffer<bool, N> {
  unsigned char bits[N / 8];
  int size() const { return N; }
};
template struct Buffer<bool, 64>;
//--- main.cpp
#include "buffer.h"
extern template struct Buffer<bool, 64>;
int main() { return Buffer<bool, 64>().size() == 64 ? 0 : 1; }
