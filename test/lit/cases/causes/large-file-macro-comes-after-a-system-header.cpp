// On a 32-bit target one file includes a system header before the header that sets _FILE_OFFSET_BITS, so off_t
// members differ.
// EXPECT: odr-conflicting-definition
// FLAGS extent.cpp: -m32
// FLAGS main.cpp: -m32
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: extent.h:4:8: warning: 'Extent' has field 'start' of type 'off_t', which is 'long long' in extent.cpp but 'long' in main.cpp because of macro '_FILE_OFFSET_BITS', so it is 12 bytes in one and 8 in the other [odr-conflicting-definition]
// CHECK: extent.h:5:9: note: the first difference is here
// CHECK: note: the difference comes by way of '__USE_FILE_OFFSET64', which depends on '_FILE_OFFSET_BITS'
// CHECK: extent.h:2:9: note: extent.cpp gets '_FILE_OFFSET_BITS' as '64' here
// CHECK: note: '_FILE_OFFSET_BITS' is not defined in main.cpp
// CHECK: extent.h:2:9: note: main.cpp reads this file, but skips this line or comes to it after '_FILE_OFFSET_BITS' is tested
// CHECK: extent.h:6:7: note: 'Extent::blocks' is at offset 8 in extent.cpp and at 4 in main.cpp
// CHECK: note: define '_FILE_OFFSET_BITS' before any header is included, best with '-D'
//--- extent.h
#pragma once
#define _FILE_OFFSET_BITS 64
#include <sys/types.h>
struct Extent {
  off_t start;
  int blocks;
};
int blocksOf(const Extent &extent);
//--- extent.cpp
#include "extent.h"
int blocksOf(const Extent &extent) { return extent.blocks; }
//--- main.cpp
#include <stdio.h>
#include "extent.h"
int main() {
  Extent extents[2] = {{4096, 7}, {0, 0}};
  printf("blocks %d\n", blocksOf(extents[0]));
  return blocksOf(extents[0]) == 7 ? 0 : 1;
}
