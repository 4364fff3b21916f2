// A template's bare name shows the instantiations that differ, with each side's value, and lists the rest.
// RUN: %unpack
// RUN: odr-tidy --explain IsComplete | FileCheck %s
// RUN: %exits 1 odr-tidy | FileCheck %s --check-prefix=TEXT
// RUN: %exits 1 odr-tidy --format=html | FileCheck %s --check-prefix=HTML
// CHECK: 'IsComplete' is seen in 1 way
// CHECK: 'IsComplete<Door>' is seen in 2 ways
// CHECK: the value is 'false'
// CHECK-NEXT: in main.cpp
// CHECK: the value is 'true'
// CHECK-NEXT: in other.cpp
// CHECK: all files agree on
// CHECK: 'IsComplete<int>', from a partial specialization, has the value 'true'

// TEXT: note: the value is 'false' in main.cpp
// TEXT: note: the value is 'true' in other.cpp
// HTML: the value is <code>false</code>
// HTML: the value is <code>true</code>
//--- gate.h
#include <type_traits>
template <class T, class = void> struct IsComplete : std::false_type {};
template <class T> struct IsComplete<T, decltype(void(sizeof(T)))> : std::true_type {};
struct Door;
inline IsComplete<int> number;
inline IsComplete<Door> door;
//--- other.cpp
struct Door {};
#include "gate.h"
//--- main.cpp
#include "gate.h"
int main() {}
