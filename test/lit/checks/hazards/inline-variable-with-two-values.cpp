// The linker keeps one of two initializers of an inline variable.
// EXPECT: odr-conflicting-definition logLevel
// FLAGS trace.cpp: -DLOG_LEVEL=3
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: log.h:5:12: warning: 'logLevel' has one initializer in main.cpp and another in trace.cpp because of macro 'LOG_LEVEL' [odr-conflicting-definition]
// CHECK: log.h:3:9: note: main.cpp gets 'LOG_LEVEL' as '1' here
// CHECK: log.h:5:12: note: trace.cpp gets 'LOG_LEVEL' as '3' from its command line
//--- log.h
#pragma once
#ifndef LOG_LEVEL
#define LOG_LEVEL 1
#endif
inline int logLevel = LOG_LEVEL;
//--- trace.cpp
#include "log.h"
bool traces() { return logLevel == 3; }
//--- main.cpp
#include "log.h"
bool traces();
int main() { return logLevel == 1 && traces() ? 0 : 1; }
