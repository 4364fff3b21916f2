// The gated partial specialization is in a source file, which no one can include.
// It would still be chosen for Mode.
// EXPECT: odr-missing-specialization Parser<Mode
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:21: warning: 'Parser<Mode>' comes from the primary template in main.cpp, but a partial specialization that colour.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: colour.cpp:3:27: note: main.cpp does not see this specialization
// CHECK: colour.cpp:3:27: note: move it into a header, and include that wherever 'Parser<Mode>' is used
//--- parser.h
#pragma once
template <class T, class = void> struct Parser { static constexpr int base = 10; };
//--- colour.cpp
#include "parser.h"
#include <type_traits>
template <class T> struct Parser<T, std::enable_if_t<std::is_enum_v<T>>> {
  static constexpr int base = 16;
};
enum class Colour { red };
int colourBase() { return Parser<Colour>::base; }
//--- main.cpp
#include "parser.h"
enum class Mode { fast };
int colourBase();
int main() { return Parser<Mode>::base == colourBase() && Parser<int>::base == 10 ? 0 : 1; }
