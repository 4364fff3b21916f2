// A file misses a partial specialization, and sees another whose gate has the same name in another namespace.
// Only the missed one matches.
// EXPECT: odr-missing-specialization Loader<Clip>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: a.cpp:2:14: warning: 'Loader<Clip>' comes from the primary template in a.cpp but from a partial specialization in b.cpp, so it is 1 byte in one and 8 in the other [odr-missing-specialization]
// CHECK: b.cpp:2:27: note: a.cpp does not see this specialization
// CHECK: b.cpp:2:27: note: move it into a header, and include that wherever 'Loader<Clip>' is used
//--- loader.h
template <bool> struct When {};
template <> struct When<true> { using type = void; };
template <class T, class = void> struct Loader { char c; };
struct Clip {};
namespace audio { template <class T> constexpr bool isAsset = false; }
namespace video { template <class T> constexpr bool isAsset = true; }
template <class T> struct Loader<T, typename When<audio::isAsset<T>>::type> { int rate; };
//--- a.cpp
#include "loader.h"
Loader<Clip> a;
int main() {}
//--- b.cpp
#include "loader.h"
template <class T> struct Loader<T, typename When<video::isAsset<T>>::type> { long frames; };
Loader<Clip> b;
