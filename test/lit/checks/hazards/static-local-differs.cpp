// The bodies differ only in the type of a local.
// EXPECT: odr-conflicting-definition next
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: a.cpp:1:13: warning: 'next' has one body in a.cpp and another in main.cpp [odr-conflicting-definition]
// CHECK: main.cpp:1:13: note: main.cpp has this definition
//--- a.cpp
inline long next() { static int count; return ++count; }
long a() { return next(); }
//--- main.cpp
inline long next() { static long count; return ++count; }
int main() { return next(); }
