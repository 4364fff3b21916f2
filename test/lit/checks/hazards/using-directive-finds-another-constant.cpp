// EXPECT: odr-conflicting-definition limit
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'limit' has one body in main.cpp and another in other.cpp because they see different declarations of 'most' [odr-conflicting-definition]
// CHECK: note: 'game::most' is '3' in main.cpp
// CHECK: note: 'editor::most' is '9' in other.cpp
//--- limit.h
inline int limit() { return most; }
//--- other.cpp
namespace editor { constexpr int most = 9; }
using namespace editor;
#include "limit.h"
//--- main.cpp
namespace game { constexpr int most = 3; }
using namespace game;
#include "limit.h"
int main() { return limit(); }
