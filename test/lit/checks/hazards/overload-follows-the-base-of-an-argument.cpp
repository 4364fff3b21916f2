// The template never names its argument's type. Its call changes because of the
// base that the specialization has, so it is a symptom and no missed overload.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Ref<int>' comes from the primary template in main.cpp{{.*}} [odr-missing-specialization]
//--- ref.h
#pragma once
struct Counted { long uses; };
template <class T> struct Ref { T *target; };
int weigh(const Counted *);
int weigh(const void *);
template <class T> int weightOf(T &item) { return weigh(&item); }
//--- counted.cpp
#include "ref.h"
template <> struct Ref<int> : Counted { int *target; };
int counted() { Ref<int> ref; return weightOf(ref); }
//--- main.cpp
#include "ref.h"
int main() { Ref<int> ref; return weightOf(ref); }
