// A second copy of the header differs in comments and line breaks only. Its
// specializations, lambdas and unnamed types are the same entities.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- span.h
#pragma once
template <class T> struct Span { T *data; };
template <class T> struct Span<T[]> { T *data; union { long size; char raw[8]; }; };
template <> struct Span<void> { enum { opaque = 1 }; void *data; };
template <class F> int call(F function) { return function(); }
inline int one() { return call([] { return int(Span<void>::opaque); }); }
//--- vendor/span.h
// A copy, reformatted.
#pragma once

template <class T>
struct Span {
  T *data;
};
template <class T>
struct Span<T[]> {
  T *data;
  union { long size; char raw[8]; }; // in elements
};
template <>
struct Span<void> {
  enum { opaque = 1 };
  void *data;
};
template <class F>
int call(F function) { return function(); }
inline int one() {
  return call([] { return int(Span<void>::opaque); });
}
//--- vendor/use.cpp
#include "span.h"
long vendorSize() { return sizeof(Span<int[]>) + one(); }
//--- main.cpp
#include "span.h"
long vendorSize();
int main() { return sizeof(Span<int[]>) + one() == vendorSize() ? 0 : 1; }
