// A constexpr function is instantiated eagerly, and takes Store<int *> with it.
// EXPECT: odr-late-specialization Store<int *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:15: warning: 'Store<int *>' comes from the primary template in main.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK: main.cpp:4:27: note: main.cpp sees this specialization only after instantiating 'Store<int *>'
// CHECK: main.cpp:4:27: note: move it above the use
//--- main.cpp
template <class T> struct Store { T item; };
template <class T> constexpr unsigned long bytes() { return sizeof(Store<T>); }
static_assert(bytes<int *>() == 8);
template <class T> struct Store<T *> { T *item; bool owned; };
int main() {}
