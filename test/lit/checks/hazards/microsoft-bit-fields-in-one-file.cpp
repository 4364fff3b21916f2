// EXPECT: odr-conflicting-definition Flags
// FLAGS other.cpp: -mms-bitfields
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Flags' is 4 bytes in main.cpp but 8 in other.cpp because of '-mms-bitfields' [odr-conflicting-definition]
//--- flags.h
struct Flags { char low : 3; int high : 5; };
//--- other.cpp
#include "flags.h"
//--- main.cpp
#include "flags.h"
int main() {}
