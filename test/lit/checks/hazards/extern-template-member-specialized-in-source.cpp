// Under extern template an inline member is still instantiated for inlining, so an
// optimized main.cpp runs the general body and not the one in codec.cpp.
// EXPECT: odr-missing-specialization Codec<float>::width
// FLAGS main.cpp: -O2
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:36: warning: 'Codec<float>::width' comes from the class template in main.cpp but from an explicit specialization in codec.cpp (latent) [odr-missing-specialization]
// CHECK: codec.cpp:2:31: note: main.cpp does not see this specialization
// CHECK: codec.h:5:1: note: declare the specialization here
//--- codec.h
#pragma once
template <class T> struct Codec {
  int width() const { return sizeof(T); }
};
//--- codec.cpp
#include "codec.h"
template <> int Codec<float>::width() const { return 2; }
template struct Codec<float>;
//--- main.cpp
#include "codec.h"
extern template struct Codec<float>;
int main() { return Codec<float>().width() == 2 ? 0 : 1; }
