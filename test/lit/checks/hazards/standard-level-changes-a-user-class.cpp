// The language level itself is harmless, but here user code tests it to add a member.
// EXPECT: odr-conflicting-definition Options
// FLAGS old.cpp: -std=c++14
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: options.h:2:8: warning: 'Options' has field 'path' of type 'const char *' in main.cpp but not in old.cpp because of '-std', so it is 16 bytes in one and 4 in the other [odr-conflicting-definition]
// CHECK: options.h:4:15: note: the first difference is here in main.cpp
// CHECK: options.h:2:8: note: main.cpp gets '__cplusplus' as '201703L' from the compiler, according to '-std'
// CHECK: options.h:2:8: note: old.cpp gets '__cplusplus' as '201402L' from the compiler, according to '-std'
// CHECK: options.h:6:7: note: 'Options::jobs' is at offset 8 in main.cpp and at 0 in old.cpp
//--- options.h
#pragma once
struct Options {
#if __cplusplus >= 201703L
  const char *path;
#endif
  int jobs;
};
int jobsOf(const Options &options);
//--- old.cpp
#include "options.h"
int jobsOf(const Options &options) { return options.jobs; }
//--- main.cpp
#include "options.h"
int main() {
  Options options{};
  options.jobs = 4;
  return jobsOf(options) == 4 ? 0 : 1;
}
