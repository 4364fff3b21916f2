// Size and offsets agree, but one file assumes a stricter alignment.
// EXPECT: odr-conflicting-definition Lanes
// FLAGS sum.cpp: -DSIMD_ALIGN=32
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: lanes.h:5:28: warning: 'Lanes' is aligned to 4 bytes in main.cpp but to 32 in sum.cpp because of macro 'SIMD_ALIGN' [odr-conflicting-definition]
// CHECK: lanes.h:3:9: note: main.cpp gets 'SIMD_ALIGN' as '4' here
// CHECK: lanes.h:5:28: note: sum.cpp gets 'SIMD_ALIGN' as '32' from its command line
//--- lanes.h
#pragma once
#ifndef SIMD_ALIGN
#define SIMD_ALIGN 4
#endif
struct alignas(SIMD_ALIGN) Lanes { float lane[8]; };
unsigned long assumedAlignment();
//--- sum.cpp
#include "lanes.h"
unsigned long assumedAlignment() { return alignof(Lanes); }
//--- main.cpp
#include "lanes.h"
int main() { return assumedAlignment() == alignof(Lanes) ? 0 : 1; }
