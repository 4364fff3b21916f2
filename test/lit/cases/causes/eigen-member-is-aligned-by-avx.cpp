// A project's struct holds a fixed Eigen matrix, which -mavx aligns to 32 bytes. Needs libeigen3-dev.
// EXPECT: odr-conflicting-definition|odr-missing-specialization
// FLAGS pose.cpp: -isystem /usr/include/eigen3 -mavx
// FLAGS main.cpp: -isystem /usr/include/eigen3
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: pose.h:3:8: warning: 'Pose' is 64 bytes in main.cpp but 96 in pose.cpp because of '-mavx' [odr-conflicting-definition]
// CHECK: note: the difference comes by way of 'EIGEN_IDEAL_MAX_ALIGN_BYTES', which depends on '__AVX__'
// CHECK: note: '__AVX__' is not defined in main.cpp
// CHECK: note: pose.cpp gets '__AVX__' as '1' from the compiler, according to '-mavx'
// CHECK: pose.h:5:19: note: 'Pose::rotation' is at offset 16 in main.cpp and at 32 in pose.cpp
// CHECK: note: make all files of the program agree on '-mavx'
//--- pose.h
#pragma once
#include <Eigen/Core>
struct Pose {
  int id;
  Eigen::Vector4d rotation;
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
