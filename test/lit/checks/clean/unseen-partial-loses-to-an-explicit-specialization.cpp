// The partial specialization matches Name<char*>, which is explicitly specialized.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- name.h
#pragma once
template <class T> struct Name { int length = 0; };
template <> struct Name<char *> { int length = 6; };
//--- pointer.cpp
#include "name.h"
template <class T> struct Name<T *> { long length = 7; };
long pointerLength() { return Name<int *>().length + Name<char *>().length; }
//--- main.cpp
#include "name.h"
int main() { return Name<char *>().length == 6 ? 0 : 1; }
