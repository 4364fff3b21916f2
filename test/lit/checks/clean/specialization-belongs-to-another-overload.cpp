// The specialization is of the template for pointers. main.cpp calls the other
// template, with the same template argument.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- size.h
#pragma once
template <class T> int sizeOf(T) { return 1; }
template <class T> int sizeOf(T *) { return 2; }
//--- text.cpp
#include "size.h"
template <> int sizeOf<char>(char *) { return 3; }
//--- main.cpp
#include "size.h"
int main() { return sizeOf<char>('a') == 1 ? 0 : 1; }
