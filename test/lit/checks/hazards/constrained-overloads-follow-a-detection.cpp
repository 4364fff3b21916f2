// show<Money> calls one of two overloads, according to a declaration that only one file has.
// EXPECT: odr-unstable-specialization show<Money
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'show<Money>' has one meaning in main.cpp and another in text.cpp because main.cpp does not see an overload of 'describe' [odr-unstable-specialization]
// CHECK: text.cpp:2:5: note: main.cpp has not declared this 'describe' when it instantiates 'show<Money>'
// CHECK: text.cpp:2:5: note: move it into a header, and include that wherever 'show<Money>' is used
//--- show.h
struct Money {};
template <class T> auto pick(T t, int) -> decltype(describe(t), 1) { return 1; }
template <class T> int pick(T, long) { return 0; }
template <class T> int show(T t) { return pick(t, 0); }
//--- text.cpp
#include "show.h"
int describe(Money);
int text() { return show(Money()); }
//--- main.cpp
#include "show.h"
int main() { return show(Money()); }
