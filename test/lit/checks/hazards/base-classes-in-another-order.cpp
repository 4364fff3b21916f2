// A stale copy lists the bases in another order. The size is the same.
// EXPECT: odr-conflicting-definition Sprite
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: vendor/sprite.h:3:8: warning: 'Sprite' has base 'Tinted' in draw.cpp but base 'Placed' in main.cpp [odr-conflicting-definition]
// CHECK: sprite.h:3:8: note: main.cpp has this definition
// CHECK: vendor/sprite.h:3:17: note: base 'Tinted' of 'Sprite' is at offset 0 in draw.cpp and at 4 in main.cpp
//--- parts.h
#pragma once
struct Placed { int x = 1; };
struct Tinted { int colour = 2; };
//--- vendor/sprite.h
#pragma once
#include "../parts.h"
struct Sprite : Tinted, Placed {};
//--- sprite.h
#pragma once
#include "parts.h"
struct Sprite : Placed, Tinted {};
//--- draw.cpp
#include "vendor/sprite.h"
int colourOf(const Sprite &sprite) { return sprite.colour; }
//--- main.cpp
#include "sprite.h"
int colourOf(const Sprite &sprite);
int main() { return colourOf(Sprite()) == 2 ? 0 : 1; }
