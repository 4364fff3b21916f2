// Each partial specialization that main.cpp misses nearly matches: a repeated
// parameter, a qualifier, a bound, a pack's length, noexcept and a value.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- shape.h
#pragma once
template <class... T> struct List {};
template <int N> struct Size {};
template <class T> struct Shape { int kind = 0; };
//--- special.cpp
#include "shape.h"
template <class T> struct Shape<List<T, T>> { long kind = 1; };
template <class T> struct Shape<const T *> { long kind = 2; };
template <class T> struct Shape<T[4]> { long kind = 3; };
template <class A, class B, class C, class... Rest> struct Shape<List<A, B, C, Rest...>> { long kind = 4; };
template <class R> struct Shape<R() noexcept> { long kind = 5; };
template <class T> struct Shape<List<T, Size<0>>> { long kind = 6; };
template <class T> struct Shape<T &&> { long kind = 7; };
long special() { return Shape<List<char, char>>().kind; }
//--- main.cpp
#include "shape.h"
long special();
int main() {
  return Shape<List<int, const int>>().kind + Shape<int *const>().kind + Shape<int[5]>().kind +
         Shape<void()>().kind + Shape<List<int, Size<1>>>().kind + Shape<int &>().kind + special() - 1;
}
