// An inline function with an export macro calls htonl, which the C library makes a macro at -O2 only.
// Either difference alone is silent, and so are both.
// FLAGS b.cpp: -O2 -DBUILDING
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- s.h
#include <netinet/in.h>
#ifdef BUILDING
#define API __attribute__((visibility("default")))
#else
#define API
#endif
API inline unsigned wire(unsigned n) { return htonl(n); }
//--- a.cpp
#include "s.h"
int main() {}
//--- b.cpp
#include "s.h"
