// The macro is tested two includes below the body that it changes.
// EXPECT: odr-conflicting-definition isKnown
// FLAGS main.cpp: -DBETA
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: codes.h:1:13: warning: 'isKnown' has one body in main.cpp and another in other.cpp because of macro 'BETA' [odr-conflicting-definition]
//--- beta.def
#ifdef BETA
CODE(2)
#endif
//--- codes.def
CODE(1)
#include "beta.def"
//--- codes.h
inline bool isKnown(int code) {
  switch (code) {
#define CODE(number) case number:
#include "codes.def"
    return true;
  }
  return false;
}
//--- other.cpp
#include "codes.h"
//--- main.cpp
#include "codes.h"
int main() { return isKnown(2); }
