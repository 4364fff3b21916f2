// A missed specialization of a trait reaches holders through a static member function, a static function, a constant
// of class type, a default argument, a member initializer, a constructor and declared types. There is one cause.
// EXPECT: odr-missing-specialization Size<Foo>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: use.h:9:41: warning: 'Size<Foo>' comes from the primary template in a.cpp but from an explicit specialization in b.cpp, so 'N' is 1 byte in one and 8 in the other [odr-missing-specialization]
// CHECK: b.cpp:2:20: note: a.cpp does not see this specialization
// CHECK: b.cpp:2:20: note: move it into a header, and include that wherever 'Size<Foo>' is used
//--- r.h
template <class T> struct Size { static constexpr int value = 1; using type = char; };
struct Foo {};
//--- use.h
using Word = Size<Foo>::type;
static constexpr int thrice() { return 3 * Size<Foo>::value; }
struct Lim { int v; }; constexpr Lim lim{Size<Foo>::value}; struct G { char g[lim.v]; };
constexpr int dflt(int x = Size<Foo>::value) { return x; } struct H { char h[dflt()]; };
struct Cfg { int v = Size<Foo>::value; }; struct I { char i[Cfg{}.v]; };
struct Ctor { int v; constexpr Ctor() : v(Size<Foo>::value) {} }; struct J { char j[Ctor().v]; };
struct M { static constexpr int get() { return Size<Foo>::value; } }; struct K { char k[M::get()]; };
Word fn(); struct L { decltype(fn()) l; };
extern Word wv; struct N { decltype(wv) n; };
struct E { char e[thrice()]; };
//--- a.cpp
#include "r.h"
#include "use.h"
int main() {}
//--- b.cpp
#include "r.h"
template <> struct Size<Foo> { static constexpr int value = 2; using type = long; };
#include "use.h"
