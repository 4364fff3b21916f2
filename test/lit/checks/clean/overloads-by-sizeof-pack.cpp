// Two overloads have opposite conditions on the sizes of two packs.
// Each file sees one of them.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- w.h
#pragma once
template <bool> struct When {}; template <> struct When<true> { using type = int; };
template <class...> struct L {};
//--- x.h
#include "w.h"
template <class... A, class... B> typename When<(sizeof...(A) < sizeof...(B))>::type pick(L<A...>, L<B...>) { return 1; }
//--- y.h
#include "w.h"
template <class... A, class... B> typename When<(sizeof...(B) < sizeof...(A))>::type pick(L<A...>, L<B...>) { return 2; }
//--- a.cpp
#include "x.h"
int main() {}
//--- b.cpp
#include "y.h"
