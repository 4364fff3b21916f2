// Body has the same tokens and size in both files, but its field is a float in
// one and an int in the other.
// EXPECT: odr-conflicting-definition Body
// FLAGS step.cpp: -DFIXED_POINT
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: body.h:7:8: warning: 'Body' has field 'mass' of type 'Scalar', which is 'float' in main.cpp but 'int' in step.cpp because of macro 'FIXED_POINT' [odr-conflicting-definition]
// CHECK: body.h:7:8: note: 'FIXED_POINT' is not defined in main.cpp
// CHECK: body.h:7:8: note: step.cpp gets 'FIXED_POINT' as '1' from its command line
//--- body.h
#pragma once
#ifdef FIXED_POINT
typedef int Scalar;
#else
typedef float Scalar;
#endif
struct Body { Scalar mass; };
void step(Body &body);
//--- step.cpp
#include "body.h"
void step(Body &body) { body.mass = 2; }
//--- main.cpp
#include "body.h"
int main() {
  Body body{};
  step(body);
  return body.mass == 2 ? 0 : 1;
}
