// Only the source that is named is parsed, and an object gives the same facts.
// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp -o parsed
// RUN: clang++ -std=c++17 -fplugin=%plugin -c main.cpp
// RUN: odr-tidy --linked main.o --dump-summary main.cpp | diff - parsed
// RUN: %exits 2 odr-tidy -p build --dump-summary box.h 2>&1 | FileCheck %s
// CHECK: error: 'box.h' is not the source of any translation unit that is checked

//--- box.h
template <class T> struct Box { T item; };
//--- main.cpp
#include "box.h"
int main() { return Box<int>().item; }
//--- broken.cpp
#error This is not parsed.
