// Template, specialization, argument and holder all belong to a system library.
// EXPECT: clean
// FLAGS main.cpp: -isystem third_party
// FLAGS extra.cpp: -isystem third_party
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- third_party/lib/core.h
#pragma once
namespace lib {
struct tag {};
template <class T> struct traits { int small; };
}
//--- third_party/lib/extra.h
#pragma once
#include <lib/core.h>
namespace lib {
template <> struct traits<tag> { long large; };
}
//--- third_party/lib/run.h
#pragma once
#include <lib/core.h>
namespace lib {
struct state { traits<tag> current; };
inline int run() { return sizeof(state) == 0; }
}
//--- extra.cpp
#include <lib/extra.h>
#include <lib/run.h>
int runExtra() { return lib::run(); }
//--- main.cpp
#include <lib/run.h>
int runExtra();
int main() { return lib::run() + runExtra(); }
