// The second program uses the template's own definition and does not link
// wire.cpp. A declaration would leave it with an undefined symbol.
// RUN: %unpack
// RUN: cp wire.h wire.before
// RUN: %exits 1 odr-tidy --fix | FileCheck %s
// RUN: diff wire.h wire.before

// CHECK: note: in the program 'game'
// CHECK: note: no fix: if 'wire.h' declared the specialization, tool.cpp would need its definition, which it cannot link to

//--- CMakeLists.txt
cmake_minimum_required(VERSION 3.16)
project(two CXX)
add_executable(game main.cpp wire.cpp)
add_executable(tool tool.cpp)
//--- wire.h
#pragma once
template <class T> int size(T) { return sizeof(T); }
//--- wire.cpp
#include "wire.h"
template <> int size(long) { return 3; }
//--- main.cpp
#include "wire.h"
int main() { return size(1L); }
//--- tool.cpp
#include "wire.h"
int main() { return size(2L); }
