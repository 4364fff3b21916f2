// The template's header does not know the argument, so the declaration goes in
// the argument's header, below its namespace and inside its guard. It cannot
// count on the source's using-declaration.
// RUN: %unpack
// RUN: odr-tidy --fix | FileCheck %s
// RUN: FileCheck %s --check-prefix=HEADER < colour.h
// RUN: clang++ -O2 -Werror main.cpp colour.cpp && ./a.out

// CHECK: colour.h:7:1: note: declare the specialization here
// HEADER:      } // namespace art
// HEADER-NEXT: namespace wire { template <> int size(const art::Colour &); }
// HEADER-NEXT: #endif

//--- wire.h
#pragma once
namespace wire {
template <class T> int size(const T &) { return sizeof(T); }
}
//--- colour.h
#ifndef COLOUR_H
#define COLOUR_H
#include "wire.h"
namespace art {
struct Colour { int red, green, blue; };
} // namespace art
#endif
//--- colour.cpp
#include "colour.h"
using art::Colour;
namespace wire {
template <> int size(const Colour &) { return 3; }
}
//--- main.cpp
#include "colour.h"
int main() { return wire::size(art::Colour()) != 3; }
