// clang-cl parses a template's body only when it is first used, by default up to C++17. A file that uses the
// template and one that does not have the same definition.
// EXPECT: clean
// FLAGS stock.cpp: -fdelayed-template-parsing
// FLAGS main.cpp: -fdelayed-template-parsing
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- box.h
#pragma once
#define FLOOR 0
template <class T> T larger(T a, T b) { return a < b ? b : a; }
template <class T> inline T clamp(T value) { return larger(value, T(FLOOR)); }
template <class T> struct Box {
  Box() : count(FLOOR) {}
  T pop() { return count--; }
  T count;
};
//--- stock.cpp
#include "box.h"
int stock() { return clamp(-1) + Box<int>().pop(); }
//--- main.cpp
#include "box.h"
int stock();
int main() { return stock(); }
