// What one unit is enough for is a compiler warning, which never fails the compile.
// RUN: %unpack
// RUN: clang++ -fplugin=%plugin -Werror -c late.cpp 2>&1 | FileCheck %s
// RUN: clang++ -fplugin=%plugin -Werror -fsyntax-only late.cpp 2>&1 | FileCheck %s
// RUN: clang++ -E -frewrite-includes late.cpp > sent
// RUN: clang++ -fplugin=%plugin -xc++ -c - -o sent.o < sent 2>&1 | FileCheck %s

// CHECK:      route.h:2:30: warning: 'Store<Stop *>' comes from the primary template in late.cpp because the partial specialization that would be chosen is declared too late (latent) [odr-late-specialization]
// CHECK-NEXT: struct Route { Store<Stop *> first; };
// CHECK:      late.cpp:4:27: note: late.cpp sees this specialization only after instantiating 'Store<Stop *>'
// CHECK:      1 warning generated

// Each way to silence the warning leaves the summary as it is.
// RUN: clang++ -fplugin=%plugin -w -c late.cpp -o quiet.o 2>&1 | count 0
// RUN: cmp late.o quiet.o
// RUN: clang++ -fplugin=%plugin '-fplugin-arg-odr_tidy-checks=-*' -c late.cpp -o quiet.o 2>&1 | count 0
// RUN: cmp late.o quiet.o

// RUN: sed -i 's|first; };|& // NOLINT(odr-late-*)|' route.h
// RUN: clang++ -fplugin=%plugin -c late.cpp 2>&1 | count 0
// RUN: clang++ -E -frewrite-includes late.cpp > sent && rm route.h
// RUN: clang++ -fplugin=%plugin -xc++ -c - -o sent.o < sent 2>&1 | count 0

// RUN: not clang++ -fplugin=%plugin -fplugin-arg-odr_tidy-chekcs -xc++ -c /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ARGUMENT
// ARGUMENT: error: -fplugin-arg-odr_tidy-chekcs: expected 'checks=GLOBS' or 'assert-macro=NAME'

//--- route.h
struct Stop {};
struct Route { Store<Stop *> first; };
//--- late.cpp
template <class T> struct Store { T value; };
#include "route.h"

template <class T> struct Store<T *> { T *value; int tag; };
