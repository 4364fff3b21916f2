// An unseen partial specialization adds const to a member type that turns out to be a reference.
// The const vanishes, so it would be chosen.
// EXPECT: odr-missing-specialization Dp
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: a.cpp:2:14: warning: 'Dp<C, int &>' comes from the primary template in a.cpp, but a partial specialization that b.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: p.h:2:27: note: a.cpp does not see this specialization
// CHECK: a.cpp:2:1: note: include "p.h" here
//--- s.h
#pragma once
struct C { using type = int &; };
template <class T, class U> struct Dp {};
//--- p.h
#include "s.h"
template <class T> struct Dp<T, const typename T::type> { int i; };
//--- a.cpp
#include "s.h"
Dp<C, int &> g;
int main() {}
//--- b.cpp
#include "p.h"
