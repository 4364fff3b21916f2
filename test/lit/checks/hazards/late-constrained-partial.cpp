// The constrained partial specialization follows the class that holds Cell<Unit>.
// EXPECT: odr-late-specialization Cell<Unit
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:5:27: warning: 'Cell<Unit>' comes from the primary template in main.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK: main.cpp:6:55: note: main.cpp sees this specialization only after instantiating 'Cell<Unit>'
// CHECK: main.cpp:5:8: note: the layout of 'Sheet', now 32 bytes, depends on it
// CHECK: main.cpp:6:55: note: move it above the use
//--- main.cpp
#include <type_traits>
struct Unit {};
struct Void {};
template <class T> struct Cell { T value; long stamp; };
struct Sheet { Cell<Unit> corner; Cell<int> total; };
template <class T> requires std::is_empty_v<T> struct Cell<T> { long stamp; };
int main() { return sizeof(Cell<Unit>) == sizeof(Cell<Void>) ? 0 : 1; }
