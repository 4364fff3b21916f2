// A system library's trait picks a wider packet under -mavx, but the project's struct holds a vector whose
// layout does not depend on it.
// EXPECT: clean
// FLAGS pose.cpp: -isystem deps -mavx
// FLAGS main.cpp: -isystem deps
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- deps/linear.h
#pragma once
namespace linear {
template <class T> struct packet { static constexpr int bytes = 16; };
#ifdef __AVX__
template <> struct packet<double> { static constexpr int bytes = 32; };
#endif
template <class T, bool Aligned> struct Vector4 { alignas(Aligned ? packet<T>::bytes : alignof(T)) T values[4]; };
} // namespace linear
//--- pose.h
#pragma once
#include <linear.h>
struct Pose {
  int id;
  linear::Vector4<double, false> rotation;
  int frame;
};
int frameOf(const Pose &pose);
//--- pose.cpp
#include "pose.h"
int frameOf(const Pose &pose) { return pose.frame; }
//--- main.cpp
#include "pose.h"
int main() {
  static Pose pose;
  pose.frame = 4;
  return frameOf(pose) == 4 ? 0 : 1;
}
