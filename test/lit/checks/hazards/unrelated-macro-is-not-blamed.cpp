// Two macros differ in one class, and only the second changes its layout.
// EXPECT: odr-conflicting-definition WIDE
// FLAGS other.cpp: -DCHECKED -DWIDE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: cell.h:1:8: warning: 'Cell' lacks field 'high' of type 'int' in main.cpp but has it in other.cpp because of macro 'WIDE', so it is 4 bytes in one and 8 in the other [odr-conflicting-definition]
// CHECK: cell.h:7:7: note: the first difference is here in other.cpp
// CHECK: cell.h:1:8: note: 'WIDE' is not defined in main.cpp
// CHECK: cell.h:1:8: note: other.cpp gets 'WIDE' as '1' from its command line
// CHECK: note: make all files of the program agree on 'WIDE'
//--- cell.h
struct Cell {
#ifdef CHECKED
  static_assert(sizeof(int) == 4, "");
#endif
  int value;
#ifdef WIDE
  int high;
#endif
};
//--- other.cpp
#include "cell.h"
//--- main.cpp
#include "cell.h"
int main() {}
