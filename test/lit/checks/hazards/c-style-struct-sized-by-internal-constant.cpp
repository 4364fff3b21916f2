// The unnamed struct takes its name from the typedef, and its size from a constant
// with internal linkage that has two values.
// EXPECT: odr-conflicting-definition path_t
// FLAGS path.cpp: -DLONG_PATHS
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: path.h:8:9: warning: 'path_t' has field 'text' of type 'char[256]' in main.cpp but field 'text' of type 'char[1024]' in path.cpp because of macro 'LONG_PATHS', so it is 260 bytes in one and 1028 in the other [odr-conflicting-definition]
// CHECK: path.h:8:9: note: 'LONG_PATHS' is not defined in main.cpp
// CHECK: path.h:8:9: note: path.cpp gets 'LONG_PATHS' as '1' from its command line
// CHECK: path.h:8:42: note: 'path_t::length' is at offset 256 in main.cpp and at 1024 in path.cpp
//--- path.h
#pragma once
#ifdef LONG_PATHS
static const int pathMax = 1024;
#else
static const int pathMax = 256;
#endif
extern "C" {
typedef struct { char text[pathMax]; int length; } path_t;
int path_length(const path_t *path);
}
//--- path.cpp
#include "path.h"
int path_length(const path_t *path) { return path->length; }
//--- main.cpp
#include "path.h"
int main() {
  path_t path{"a", 1};
  return path_length(&path) == 1 ? 0 : 1;
}
