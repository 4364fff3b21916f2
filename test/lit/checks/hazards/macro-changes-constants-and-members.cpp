// A macro changes an array, a string constant that an inline function returns, a
// class-scope specialization and a friend.
// STD: c++20
// FLAGS b.cpp: -DX
// EXPECT: odr-conflicting-definition table
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:6:22: warning: 'table' has one initializer in a.cpp and another in b.cpp because of macro 'X' [odr-conflicting-definition]
// CHECK: s.h:4:9: note: 'X' is not defined in a.cpp
// CHECK: s.h:4:9: note: b.cpp gets 'X' as '1' from its command line
// CHECK: s.h:8:20: note: with the same cause: 'kind'
// CHECK: s.h:9:78: note: with the same cause: 'Spec<T>::f'
// CHECK: s.h:10:43: note: with the same cause: 'Fr<T>::get'
//--- s.h
#ifdef X
#define V 1
#else
#define V 2
#endif
inline constexpr int table[] = {V, 3};
constexpr const char *name = V == 1 ? "a" : "b";
inline const char *kind() { return name; }
template <class T> struct Spec { template <class U> int f(); template <> int f<int>() { return V; } };
template <class T> struct Fr { friend int get(Fr) { return V; } };
//--- a.cpp
#include "s.h"
int main() {}
//--- b.cpp
#include "s.h"
