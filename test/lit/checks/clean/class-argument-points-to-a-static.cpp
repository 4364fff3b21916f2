// A template argument of class type points to a static variable of its own file.
// Each file therefore has its own specialization.
// STD: c++20
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- s.h
struct Config { const int *size; };
template <Config C> struct Buffer { char bytes[*C.size]; };
//--- a.cpp
#include "s.h"
static constexpr int size = 4;
static Buffer<Config{&size}> a;
int main() {}
//--- b.cpp
#include "s.h"
static constexpr int size = 8;
static Buffer<Config{&size}> b;
