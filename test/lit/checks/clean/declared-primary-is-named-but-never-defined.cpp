// The primary is only declared. main.cpp names Codec<Frame> in an alias, in a
// call's arguments and in a function's return type, and gets no definition.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- codec.h
#pragma once
struct Frame;
template <class T> struct Codec;
using FrameCodec = Codec<Frame>;
FrameCodec &shared();
FrameCodec copy();
int rate(FrameCodec &codec);
//--- codec.cpp
#include "codec.h"
template <> struct Codec<Frame> { int rate = 30; };
FrameCodec &shared() {
  static FrameCodec only;
  return only;
}
int rate(FrameCodec &codec) { return codec.rate; }
//--- main.cpp
#include "codec.h"
int main() { return rate(shared()) == 30 ? 0 : 1; }
