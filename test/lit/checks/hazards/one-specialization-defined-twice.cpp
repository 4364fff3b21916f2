// Each source has its own explicit specialization for the same argument.
// EXPECT: odr-conflicting-definition Traits<Pixel
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: grey.cpp:2:20: warning: 'Traits<Pixel>' has field 'channels' of type 'char[1]' in grey.cpp but field 'channels' of type 'char[4]' in main.cpp, so it is 1 byte in one and 4 in the other [odr-conflicting-definition]
// CHECK: main.cpp:2:20: note: main.cpp has this definition
//--- traits.h
#pragma once
struct Pixel;
template <class T> struct Traits;
//--- grey.cpp
#include "traits.h"
template <> struct Traits<Pixel> { char channels[1] = {}; };
int greyChannels() { return sizeof Traits<Pixel>().channels; }
//--- main.cpp
#include "traits.h"
template <> struct Traits<Pixel> { char channels[4] = {}; };
int greyChannels();
int main() { return sizeof Traits<Pixel>().channels == 4 && greyChannels() == 1 ? 0 : 1; }
