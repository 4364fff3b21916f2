// A macro inserts an enumerator, which renumbers those after it.
// EXPECT: odr-conflicting-definition Backend
// FLAGS pick.cpp: -DWITH_VULKAN
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: backend.h:2:12: warning: 'Backend' has enumerator 'opengl' = 1 in main.cpp but enumerator 'vulkan' = 1 in pick.cpp because of macro 'WITH_VULKAN' [odr-conflicting-definition]
// CHECK: backend.h:7:3: note: the first difference is here in main.cpp
// CHECK: backend.h:5:3: note: the first difference is here in pick.cpp
// CHECK: backend.h:2:12: note: 'WITH_VULKAN' is not defined in main.cpp
// CHECK: backend.h:2:12: note: pick.cpp gets 'WITH_VULKAN' as '1' from its command line
//--- backend.h
#pragma once
enum class Backend {
  software,
#ifdef WITH_VULKAN
  vulkan,
#endif
  opengl
};
Backend pick();
//--- pick.cpp
#include "backend.h"
Backend pick() { return Backend::opengl; }
//--- main.cpp
#include "backend.h"
int main() { return pick() == Backend::opengl ? 0 : 1; }
