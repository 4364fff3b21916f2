// The test is written in the body, and neither branch calls anything.
// EXPECT: odr-unstable-specialization rank<Money
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'rank<Money>' has one meaning in main.cpp and another in text.cpp because main.cpp does not see an overload of 'describe' [odr-unstable-specialization]
// CHECK: text.cpp:2:5: note: main.cpp has not declared this 'describe' when it instantiates 'rank<Money>'
// CHECK: text.cpp:2:5: note: move it into a header, and include that wherever 'rank<Money>' is used
//--- rank.h
struct Money {};
template <class T> int rank(T t) { if constexpr (requires { describe(t); }) return 1; else return 0; }
//--- text.cpp
#include "rank.h"
int describe(Money);
int text() { return rank(Money()); }
//--- main.cpp
#include "rank.h"
int main() { return rank(Money()); }
