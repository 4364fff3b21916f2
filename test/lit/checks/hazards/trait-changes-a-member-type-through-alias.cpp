// The trait only supplies a type, through an alias template. Row then holds a
// different std::array, and nothing in its layout names the trait.
// EXPECT: odr-missing-specialization IndexOf<Huge
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: row.h:6:11: warning: 'IndexOf<Huge>' comes from the primary template in main.cpp but from an explicit specialization in paint.cpp, so 'Row' is 12 bytes in one and 32 in the other [odr-missing-specialization]
// CHECK: huge.h:3:20: note: main.cpp does not see this specialization
// CHECK: row.h:7:7: note: 'Row::material' is at offset 8 in main.cpp and at 24 in paint.cpp
// CHECK: row.h:3:1: note: include "huge.h" here
//--- index.h
#pragma once
struct Huge;
template <class T> struct IndexOf { using type = short; };
template <class T> using Index = typename IndexOf<T>::type;
//--- huge.h
#pragma once
#include "index.h"
template <> struct IndexOf<Huge> { using type = long; };
//--- row.h
#pragma once
#include "index.h"
#include <array>
using Corners = std::array<Index<Huge>, 3>;
struct Row {
  Corners corners;
  int material;
};
inline int lastCorner(const Row &row) { return row.corners[2]; }
int paint(Row &row);
//--- paint.cpp
#include "huge.h"
#include "row.h"
int paint(Row &row) { return row.material = lastCorner(row) + 1; }
//--- main.cpp
#include "row.h"
int main() {
  Row row{};
  paint(row);
  return row.material == lastCorner(row) + 1 ? 0 : 1;
}
