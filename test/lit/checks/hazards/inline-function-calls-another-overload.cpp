// The tokens of half() are the same, but the call in it resolves to a different
// overload in each file.
// EXPECT: odr-conflicting-definition half
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: half.h:3:15: warning: 'half' has one meaning in main.cpp and another in real.cpp because they see different overloads of 'scale' [odr-conflicting-definition]
// CHECK: scale.h:2:15: note: in main.cpp it calls this 'scale'
// CHECK: scale_real.h:2:15: note: in real.cpp it calls this 'scale'
//--- scale.h
#pragma once
inline double scale(int value) { return value / 2; }
//--- scale_real.h
#pragma once
inline double scale(double value) { return value / 2; }
//--- half.h
#pragma once
#include "scale.h"
inline double half() { return scale(1.0); }
//--- real.cpp
#include "scale_real.h"
#include "half.h"
double realHalf() { return half(); }
//--- main.cpp
#include "half.h"
double realHalf();
int main() { return half() == 0 && realHalf() == 0.5 ? 0 : 1; }
