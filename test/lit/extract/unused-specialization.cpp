// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp | FileCheck %s
// CHECK: class 'Id<char>', specialized, unused, at
// CHECK: class 'Id<int>', specialized, at
// CHECK: class 'Id<long>', specialized, at

//--- main.cpp
template <class T> struct Id {};
template <> struct Id<char> {};
template <> struct Id<int> {};
template <> struct Id<long> { using type = long; };
Id<int> object;
Id<long>::type member;
