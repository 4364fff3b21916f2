// For an auto parameter, Digit<'a'> and Digit<97> are different types.
// EXPECT: odr-missing-specialization Digit<'a'>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Digit<'a'>' comes from the primary template in main.cpp but from an explicit specialization in hex.cpp, so it is 4 bytes in one and 8 in the other (latent) [odr-missing-specialization]
// CHECK: hex.cpp:2:20: note: main.cpp does not see this specialization
// CHECK: hex.cpp:2:20: note: move it into a header, and include that wherever 'Digit<'a'>' is used
//--- digit.h
#pragma once
template <auto V> struct Digit { int value; };
//--- hex.cpp
#include "digit.h"
template <> struct Digit<'a'> { long value; };
//--- main.cpp
#include "digit.h"
int main() { return Digit<'a'>().value; }
