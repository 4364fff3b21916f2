// Each error is told once. The status is 3 until the settings accept every place.
// RUN: %unpack
// RUN: %exits 3 odr-tidy 2>&1 | FileCheck %s
// RUN: echo 'AcceptedErrors: ["part.h:3:51"]' > .odr-tidy
// RUN: %exits 3 odr-tidy 2>&1 | FileCheck %s --check-prefix=ONE
// RUN: echo 'AcceptedErrors: part.h' > .odr-tidy
// RUN: odr-tidy 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: echo 'Unknown value;' >> part.h
// RUN: %exits 3 odr-tidy 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// CHECK: error: main.cpp and 1 other translation unit: analysed without a function body: part.h:3:51: member access into incomplete type 'Owner'
// CHECK-NEXT: error: main.cpp and 1 other translation unit: analysed without a function body: part.h:6:28: use of undeclared identifier 'missing'
// CHECK-NEXT: note: to accept an error in a function body, list its file, or file:line, under 'AcceptedErrors' in .odr-tidy
// CHECK-NEXT: no findings in 2 translation units; 2 units not fully analysed

// ONE-NOT: part.h:3
// ONE: part.h:6:28
// ONE: 2 units not fully analysed; 1 error in function bodies accepted

// ALL-NOT: error:
// ALL: no findings in 2 translation units; 2 errors in function bodies accepted

// OUTSIDE: error: main.cpp and 1 other translation unit: analysed only up to an error: part.h:7:1: unknown type name 'Unknown'
//--- part.h
struct Owner;
struct Part {
  template <class T> T name() const { return owner->name; }
  Owner *owner;
};
inline int size() { return missing + also_missing; }
//--- other.cpp
#include "part.h"
//--- main.cpp
#include "part.h"
int main() {}
