// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- trace.h
constexpr unsigned fileId = sizeof(__FILE__) * 31;
constexpr unsigned tag = fileId + 1;
inline constexpr unsigned sharedTag = fileId + 2;
static const char here[] = __FILE__;
template <class... Ts> void trace(const Ts &...) {}
inline void enter() { trace(here, tag); }
//--- other.cpp
#include "./././trace.h"
//--- main.cpp
#include "trace.h"
int main() {}
