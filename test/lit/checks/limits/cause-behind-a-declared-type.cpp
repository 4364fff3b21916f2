// No edge leads from go() through the return type of word() to Size<Foo>, so
// one cause makes two findings.
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Size<Foo>'
//--- size.h
template <class T> struct Size { using type = char; };
struct Foo {};
//--- go.h
Size<Foo>::type word();
void put(char);
void put(long);
inline void go() { put(word()); }
//--- wide.cpp
#include "size.h"
template <> struct Size<Foo> { using type = long; };
#include "go.h"
//--- main.cpp
#include "size.h"
#include "go.h"
int main() {}
