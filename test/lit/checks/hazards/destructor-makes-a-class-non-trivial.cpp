// The layout is the same, but with a destructor Span is passed in memory and
// without one in registers.
// EXPECT: odr-conflicting-definition Span
// FLAGS length.cpp: -DPOISON_ON_EXIT
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: span.h:2:8: warning: 'Span' is passed in memory, as a non-trivial class, in length.cpp but not in main.cpp because of macro 'POISON_ON_EXIT' [odr-conflicting-definition]
// CHECK: span.h:2:8: note: length.cpp gets 'POISON_ON_EXIT' as '1' from its command line
// CHECK: span.h:2:8: note: 'POISON_ON_EXIT' is not defined in main.cpp
//--- span.h
#pragma once
struct Span {
  int first, last;
#ifdef POISON_ON_EXIT
  ~Span() { first = last = -1; }
#endif
};
int length(Span span);
//--- length.cpp
#include "span.h"
int length(Span span) { return span.last - span.first; }
//--- main.cpp
#include "span.h"
int main() { return length({2, 5}) == 3 ? 0 : 1; }
