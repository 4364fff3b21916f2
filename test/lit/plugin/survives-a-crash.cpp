// A gate that only the plugin asks overflows the stack. The compile goes on, and
// the check of the object does not pass.
// RUN: %unpack
// RUN: ulimit -s 8192 && clang++ -fplugin=%plugin -Werror -fconstexpr-depth=100000000 -fconstexpr-steps=2000000000 \
// RUN:   -c deep.cpp 2>&1 | FileCheck %s
// RUN: llvm-nm deep.o | grep -w box
// RUN: %exits 3 odr-tidy --linked deep.o 2>&1 | FileCheck %s --check-prefix=LINKED

// CHECK: warning: odr-tidy could not summarize this file: its process ended with the signal 'Segmentation fault'
// LINKED: error: deep.cpp: not analysed: the plugin failed on it

//--- deep.cpp
constexpr bool endless(long n) { return !endless(n + 1); }
template <bool> struct Gate { using type = int; };
template <class T, class = int> struct Box { T *p; };
Box<int> box;
template <class T> struct Box<T, typename Gate<endless(sizeof(T))>::type> {};
