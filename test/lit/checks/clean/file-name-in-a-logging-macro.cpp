// __FILE__ has two spellings in one inline function, and in a template.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- include/log.h
#pragma once
int record(const char *file, int line);
#define TRACE() record(__FILE__, __LINE__)
inline int start() { return TRACE(); }
template <class T> int stop(T) { return TRACE() + record(__builtin_FILE(), 0); }
//--- src/log.cpp
#include "../include/log.h"
int record(const char *, int) { return 0; }
int cycle() { return start() + stop(1); }
//--- main.cpp
#include "include/log.h"
int cycle();
int main() { return start() + stop(1) + cycle(); }
