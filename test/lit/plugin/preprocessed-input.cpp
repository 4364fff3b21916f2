// With the macros expanded, assert() and __FILE__ still make no difference, and
// findings still name the headers.
// RUN: %unpack
// RUN: clang++ -E a.cpp -o a.ii && clang++ -E -DNDEBUG -DWIDE %t/b.cpp -o b.ii
// RUN: clang++ -fplugin=%plugin -c a.ii b.ii 2>&1 | count 0
// RUN: clang++ -fplugin=%plugin -c a.cpp -o local.o
// RUN: %exits 1 odr-tidy --linked a.o b.o local.o | FileCheck %s --implicit-check-not=warning:
// CHECK: shared.h:{{.*}} warning: 'Scene' {{.*}} [odr-conflicting-definition]

// This is how Icecream runs the compiler on the other host.
// RUN: clang++ -fplugin=%plugin -Xclang -main-file-name -Xclang a.cpp -xc++ -c - -o a.o < a.ii 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FARM
// FARM: warning: odr-tidy got this file with its macros expanded{{.*}} set ICECC_REMOTE_CPP=1

//--- shared.h
#include <assert.h>
inline int half(int n) { assert(n % 2 == 0); return n / 2; }
template <class T> T twice(T n) { assert(n < 100); return 2 * n; }
inline const char *here() { return __FILE__; }
struct Scene {
#ifdef WIDE
  long id;
#endif
  int frame;
};
//--- a.cpp
#include "shared.h"
int a = twice(1);
//--- b.cpp
#include "shared.h"
int b = twice(2);
