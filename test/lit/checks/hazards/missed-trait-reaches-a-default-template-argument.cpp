// A missed specialization of a trait changes default template arguments, and so two holders.
// There is one cause.
// EXPECT: odr-missing-specialization Size<Foo>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: use.h:2:21: warning: 'Size<Foo>' comes from the primary template in a.cpp but from an explicit specialization in b.cpp, so 'F' is 1 byte in one and 2 in the other [odr-missing-specialization]
// CHECK: b.cpp:2:20: note: a.cpp does not see this specialization
// CHECK: b.cpp:2:20: note: move it into a header, and include that wherever 'Size<Foo>' is used
//--- r.h
template <class T> struct Size { static constexpr int value = 1; using type = char; };
struct Foo {};
//--- use.h
template <class T, int N = Size<T>::value> struct Buf { char b[N]; };
struct F { Buf<Foo> b; };
template <class T, class W = typename Size<T>::type> struct Cell { W w; };
struct G { Cell<Foo> c; };
//--- a.cpp
#include "r.h"
#include "use.h"
int main() {}
//--- b.cpp
#include "r.h"
template <> struct Size<Foo> { static constexpr int value = 2; using type = long; };
#include "use.h"
