// A macro names padding with __COUNTER__, which has another value in each file.
// The layout and every usable name are the same.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- cat.h
#pragma once
#define CAT2(a, b) a##b
#define CAT(a, b) CAT2(a, b)
#define PAD(n) char CAT(pad, __COUNTER__)[n]
#define CHECK(c) typedef char CAT(check, __COUNTER__)[(c) ? 1 : -1]
//--- regs.h
#include "cat.h"
struct Registers { int status; PAD(4); int data; };


//--- a.cpp
#include "cat.h"
CHECK(true);
#include "regs.h"
int main() {}
//--- b.cpp
#include "regs.h"
