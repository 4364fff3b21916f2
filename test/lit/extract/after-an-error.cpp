// What an error interrupts is left out, and what ended before it is kept.
// RUN: %unpack
// RUN: %exits 3 odr-tidy -p build --dump-summary main.cpp | FileCheck %s --implicit-check-not='<char>'
// CHECK: version 2, ends at an error
// CHECK: class 'Box<int>', instantiated
// CHECK: variable 'size<int>', instantiated

//--- main.cpp
template <class T> struct Box { T item; };
template <class T> struct Wide { static_assert(sizeof(T) > 1); };
template <class T> constexpr int size = sizeof(Wide<T>);
Box<int> good;
static_assert(size<int> > 0);
static_assert(size<char> > 0);
Box<char> late;
