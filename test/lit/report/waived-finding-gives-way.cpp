// A cause leads with its gravest finding that is not waived. Its id outlasts that, and moved lines.
// FLAGS other.cpp: -DWIDE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 odr-tidy --format=json | grep '"id"' > before
// RUN: sed -i -e '1i// moved' -e '$s|$| // NOLINT|' cell.h
// RUN: %exits 1 odr-tidy | FileCheck %s --check-prefix=WAIVED
// RUN: %exits 1 odr-tidy --format=json | grep '"id"' | diff before -
// CHECK: warning: 'Cell' {{.*}} 4 bytes in one and 8 in the other
// CHECK: note: with the same cause: 'width'
// WAIVED: warning: 'width' has one body
// WAIVED-NOT: Cell
//--- cell.h
#ifdef WIDE
#define WORD long
#else
#define WORD int
#endif
inline int width() { return sizeof(WORD); }
struct Cell { WORD value; };
//--- other.cpp
#include "cell.h"
//--- main.cpp
#include "cell.h"
int main() {}
