// The pattern repeats its value parameter, so it matches the square matrix only.
// EXPECT: odr-missing-specialization Matrix<float, 3, 3
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:23: warning: 'Matrix<float, 3, 3>' comes from the primary template in main.cpp, but a partial specialization that solve.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: square.h:3:34: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "square.h" here
//--- matrix.h
#pragma once
template <class T, int Rows, int Columns> struct Matrix { T cells[Rows * Columns]; };
//--- square.h
#pragma once
#include "matrix.h"
template <class T, int N> struct Matrix<T, N, N> {
  T cells[N * N];
  T determinant;
};
//--- solve.cpp
#include "square.h"
double determinant() { return Matrix<double, 2, 2>().determinant; }
//--- main.cpp
#include "matrix.h"
int main() {
  Matrix<float, 3, 3> rotation{};
  Matrix<float, 3, 4> transform{};
  return rotation.cells[0] != transform.cells[0];
}
