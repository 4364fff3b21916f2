// The linker silently prefers the definition that is not inline.
// EXPECT: odr-conflicting-definition clamp
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:1:12: warning: 'clamp' is an inline function in main.cpp but has another definition in math.cpp [odr-conflicting-definition]
// CHECK: math.cpp:1:5: note: math.cpp has this definition
//--- math.cpp
int clamp(int x) { return x < 0 ? 0 : x; }
//--- main.cpp
inline int clamp(int x) { return x > 9 ? 9 : x; }
int main() { return clamp(20); }
