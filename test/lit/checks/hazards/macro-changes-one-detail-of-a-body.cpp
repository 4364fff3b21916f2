// A macro changes one detail each: a namespace, a base initializer, the names of
// bindings, a literal's type, and '= default'.
// FLAGS b.cpp: -DX
// EXPECT: odr-conflicting-definition viaNamespace
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:17:12: warning: 'viaNamespace' has one body in a.cpp and another in b.cpp because of macro 'X' [odr-conflicting-definition]
// CHECK: s.h:11:9: note: 'X' is not defined in a.cpp
// CHECK: s.h:11:9: note: b.cpp gets 'X' as '1' from its command line
// CHECK: s.h:18:25: note: with the same cause: 'Derived::Derived'
// CHECK: s.h:19:12: note: with the same cause: 'bound'
// CHECK: s.h:20:27: note: with the same cause: 'shift'
// CHECK: s.h:21:21: note: with the same cause: 'Def::Def'
//--- s.h
namespace p { int f(); template<class T> int g(T); } namespace q { int f(); template<class T> int g(T); }
struct A { A(int = 0); }; struct B { B(int = 0); }; struct P { int x, y; };
extern "C" { int c1(); int c2(); }
#ifdef X
#define NS p
#define BASE A
#define NAMES x, y
#define ONE 1u
#define BODY = default;
#else
#define NS q
#define BASE B
#define NAMES y, x
#define ONE 1ull
#define BODY : n(1) {}
#endif
inline int viaNamespace() { return NS::f(); }
struct Derived : A, B { Derived() : BASE(1) {} };
inline int bound(P p) { auto [NAMES] = p; return x; }
inline unsigned long long shift(int n) { return ONE << n; }
struct Def { int n; Def() BODY };
//--- a.cpp
#include "s.h"
int main() {  }
//--- b.cpp
#include "s.h"
