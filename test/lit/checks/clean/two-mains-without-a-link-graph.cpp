// There is no link graph, but two sources that both define main are never in one
// program.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- limit.h
#pragma once
template <class T> struct Limit { int value = 1; };
//--- packer.cpp
#include "limit.h"
struct Options { long level = 9; };
template <class T> struct Limit<T *> { long value = 0; };
int main() { return Options().level - 9 + Limit<int *>().value; }
//--- viewer.cpp
#include "limit.h"
struct Options { bool colour = false; };
int main() { return Options().colour + Limit<int *>().value + Limit<char *>().value - 2; }
