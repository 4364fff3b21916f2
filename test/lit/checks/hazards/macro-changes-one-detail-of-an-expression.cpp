// A macro changes one detail each: the namespace of a template, a C callee, the
// member in offsetof, and the return type of a lambda.
// FLAGS b.cpp: -DX
// EXPECT: odr-conflicting-definition tpl
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: s.h:15:24: warning: 'tpl' has one body in a.cpp and another in b.cpp because of macro 'X' [odr-conflicting-definition]
// CHECK: s.h:10:9: note: 'X' is not defined in a.cpp
// CHECK: s.h:10:9: note: b.cpp gets 'X' as '1' from its command line
// CHECK: s.h:16:12: note: with the same cause: 'viaC'
// CHECK: s.h:17:13: note: with the same cause: 'off'
// CHECK: s.h:18:15: note: with the same cause: 'lam'
//--- s.h
namespace p { int f(); template<class T> int g(T); } namespace q { int f(); template<class T> int g(T); }
struct A { A(int = 0); }; struct B { B(int = 0); }; struct P { int x, y; };
extern "C" { int c1(); int c2(); }
#ifdef X
#define NS p
#define C c1
#define M x
#define RET int
#else
#define NS q
#define C c2
#define M y
#define RET double
#endif
template <class T> int tpl(T t) { return NS::g(t); }
inline int viaC() { return C(); }
inline long off() { return __builtin_offsetof(P, M); }
inline double lam() { return []() -> RET { return 1.5; }(); }
//--- a.cpp
#include "s.h"
int main() { return tpl(1); }
//--- b.cpp
#include "s.h"
int z = tpl(1);
