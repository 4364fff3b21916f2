// The assertion instantiates rank<int[2]> before the partial specialization.
// EXPECT: odr-late-specialization rank<int[2]
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:15: warning: 'rank<int[2]>' comes from the primary template in main.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK: main.cpp:3:58: note: main.cpp sees this specialization only after instantiating 'rank<int[2]>'
// CHECK: main.cpp:3:58: note: move it above the use
//--- main.cpp
template <class T> inline constexpr int rank = 0;
static_assert(rank<int[2]> >= 0);
template <class T, unsigned long N> inline constexpr int rank<T[N]> = 1;
int main() { return rank<int[2]> == rank<long[2]> ? 0 : 1; }
