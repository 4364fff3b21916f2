// instances.cpp instantiates every member of Stack<char>, one of which another
// source specializes.
// EXPECT: odr-missing-specialization Stack<char>::limit
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: instances.cpp:2:17: warning: 'Stack<char>::limit' comes from the class template in instances.cpp but from an explicit specialization in main.cpp [odr-missing-specialization]
// CHECK: main.cpp:2:30: note: instances.cpp does not see this specialization
// CHECK: stack.h:4:1: note: declare the specialization here
//--- stack.h
#pragma once
template <class T> struct Stack { int limit() const; };
template <class T> int Stack<T>::limit() const { return 16; }
//--- instances.cpp
#include "stack.h"
template struct Stack<char>;
//--- main.cpp
#include "stack.h"
template <> int Stack<char>::limit() const { return 4096; }
int main() { return Stack<char>().limit() == 4096 ? 0 : 1; }
