// The C library derives its own macro from _FORTIFY_SOURCE, and a class tests that.
// EXPECT: odr-conflicting-definition _FORTIFY_SOURCE
// FLAGS other.cpp: -O2 -D_FORTIFY_SOURCE=2
// FLAGS main.cpp: -O2
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: buffer.h:2:8: warning: 'Buffer' lacks field 'limit' of type 'long' in main.cpp but has it in other.cpp because of macro '_FORTIFY_SOURCE', so it is 8 bytes in one and 16 in the other [odr-conflicting-definition]
// CHECK: buffer.h:5:8: note: the first difference is here in other.cpp
// CHECK: note: the difference comes by way of '__USE_FORTIFY_LEVEL', which depends on '_FORTIFY_SOURCE'
// CHECK: note: '_FORTIFY_SOURCE' is not defined in main.cpp
// CHECK: note: other.cpp gets '_FORTIFY_SOURCE' as '2' from its command line
// CHECK: note: make all files of the program agree on '_FORTIFY_SOURCE'
//--- buffer.h
#include <stdio.h>
struct Buffer {
  char *bytes;
#if __USE_FORTIFY_LEVEL > 0
  long limit;
#endif
};
//--- other.cpp
#include "buffer.h"
//--- main.cpp
#include "buffer.h"
int main() {}
