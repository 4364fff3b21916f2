// shape.cpp is compiled for two programs, and only its flags say for which.
// RUN: %program
// RUN: %tidy -p build shape.cpp flat.cpp 2>&1 | %check FLAT
// FLAT: odr-tidy: flat.cpp was compared with 1 of 1 other translation unit linked with it
// RUN: %tidy -p build deep.cpp 2>&1 | %check DEEP
// DEEP: warning: 'Shape' {{.*}}shape.cpp (deep){{.*}} [odr-conflicting-definition]

//--- CMakeLists.txt
cmake_minimum_required(VERSION 3.20)
set(CMAKE_CXX_COMPILER_FORCED ON)
project(targets CXX)
add_executable(flat flat.cpp shape.cpp)
add_executable(deep deep.cpp shape.cpp)
set_source_files_properties(shape.cpp PROPERTIES COMPILE_DEFINITIONS
  $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,deep>:DEEP>)
//--- shape.h
struct Shape {
  int x, y;
#ifdef DEEP
  int z;
#endif
};
//--- shape.cpp
#include "shape.h"
int left(Shape &s) { return s.x; }
//--- flat.cpp
#include "shape.h"
int main() { return Shape().x; }
//--- deep.cpp
#include "shape.h"
int main() { return Shape().y; }
