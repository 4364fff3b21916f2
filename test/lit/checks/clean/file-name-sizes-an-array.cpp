// Inline arrays are initialized from __FILE__.
// The header is reached by two paths of different lengths.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- inc/log.h
struct Module { static constexpr char file[] = __FILE__; };
inline constexpr char built[] = __FILE__;
//--- a.cpp
#include "inc/log.h"
int main() {}
//--- b.cpp
#include "inc/../inc/log.h"
