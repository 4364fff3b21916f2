// Box<int*> is only pointed to, but looking up open() instantiates it to find its
// friends, before the partial specialization is declared.
// EXPECT: odr-late-specialization Box<int *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:36: warning: 'Box<int *>' comes from the primary template in main.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK: main.cpp:4:27: note: main.cpp sees this specialization only after instantiating 'Box<int *>'
// CHECK: main.cpp:4:27: note: move it above the use
//--- main.cpp
template <class T> struct Box { T item; };
int open(void *) { return 0; }
int peek(Box<int *> *box) { return open(box); }
template <class T> struct Box<T *> { T *item; long count; };
int main() { return sizeof(Box<int *>) == sizeof(Box<char *>) ? 0 : 1; }
