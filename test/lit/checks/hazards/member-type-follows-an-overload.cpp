// One definition of Promoted yields two member types, because only one file sees
// the better overload.
// EXPECT: odr-unstable-specialization Promoted<Sample
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:42: warning: 'Promoted<Sample>' has member type 'type' = 'int' in main.cpp but member type 'type' = 'double' in mixer.cpp because main.cpp does not see an overload of 'promote' [odr-unstable-specialization]
// CHECK: sample_promote.h:3:8: note: main.cpp has not declared this 'promote' when it instantiates 'Promoted<Sample>'
// CHECK: main.cpp:2:1: note: include "sample_promote.h" here
//--- promote.h
#pragma once
int promote(...);
template <class T> struct Promoted { using type = decltype(promote(static_cast<T *>(nullptr))); };
struct Sample {};
//--- sample_promote.h
#pragma once
#include "promote.h"
double promote(Sample *);
//--- mixer.cpp
#include "sample_promote.h"
unsigned long sumBytes() { return sizeof(Promoted<Sample>::type); }
//--- main.cpp
#include "promote.h"
unsigned long sumBytes();
int main() { return sumBytes() == sizeof(Promoted<Sample>::type) ? 0 : 1; }
