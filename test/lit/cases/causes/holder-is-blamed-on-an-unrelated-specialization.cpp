// A macro under -mavx realigns a system library's vector inside a project's struct; the library's one other
// difference has nothing to do with it.
// EXPECT: odr-conflicting-definition
// FLAGS pose.cpp: -isystem deps -mavx
// FLAGS main.cpp: -isystem deps
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: pose.h:3:8: warning: 'Pose' is 64 bytes in main.cpp but 96 in pose.cpp because of '-mavx' [odr-conflicting-definition]
// CHECK: deps/linear.h:8:9: note: the difference comes by way of 'LINEAR_ALIGN', which depends on '__AVX__'
// CHECK: deps/linear.h:8:9: note: '__AVX__' is not defined in main.cpp
// CHECK: deps/linear.h:8:9: note: pose.cpp gets '__AVX__' as '1' from the compiler, according to '-mavx'
// CHECK: pose.h:5:27: note: 'Pose::rotation' is at offset 16 in main.cpp and at 32 in pose.cpp
// CHECK: note: make all files of the program agree on '-mavx'
//--- deps/linear.h
#pragma once
namespace linear {
template <class T> struct packet { static constexpr int lanes = 1; };
#ifdef __AVX__
#define LINEAR_ALIGN 32
template <> struct packet<int> { static constexpr int lanes = 8; };
#else
#define LINEAR_ALIGN 16
#endif
static_assert(packet<int>::lanes > 0, "");
template <class T> struct Vector4 { alignas(LINEAR_ALIGN) T values[4]; };
} // namespace linear
//--- pose.h
#pragma once
#include <linear.h>
struct Pose {
  int id;
  linear::Vector4<double> rotation;
  int frame;
};
int frameOf(const Pose &pose);
//--- pose.cpp
#include "pose.h"
int frameOf(const Pose &pose) { return pose.frame; }
//--- main.cpp
#include "pose.h"
int main() {
  static Pose poses[2];
  poses[0].frame = 4;
  return frameOf(poses[0]) == 4 ? 0 : 1;
}
