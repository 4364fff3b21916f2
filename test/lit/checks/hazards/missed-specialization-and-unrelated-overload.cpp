// An inline function uses a missed specialization and, apart from that, calls an overload that one file lacks.
// These are two findings. The one file that has both is their cause.
// EXPECT: odr-missing-specialization Ref<int>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:1:30: warning: 'Ref<int>' comes from the primary template in a.cpp but from an explicit specialization in b.cpp, so it is 4 bytes in one and 8 in the other [odr-missing-specialization]
// CHECK: b.cpp:2:20: note: a.cpp does not see this specialization
// CHECK: s.h:1:13: note: with the same cause: 'run'
// CHECK: b.cpp:2:20: note: move it into a header, and include that wherever 'Ref<int>' is used
//--- r.h
template <class T> struct Ref { int c; };
void put(long);
//--- s.h
inline void run() { Ref<int> r; put(1); }
//--- a.cpp
#include "r.h"
#include "s.h"
int main() {}
//--- b.cpp
#include "r.h"
template <> struct Ref<int> { long l; };
void put(int);
#include "s.h"
