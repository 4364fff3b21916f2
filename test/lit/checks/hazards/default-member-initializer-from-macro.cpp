// The layout agrees, but the implicit constructor has two bodies.
// EXPECT: odr-conflicting-definition Retry
// FLAGS patient.cpp: -DATTEMPTS=9
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: retry.h:5:8: warning: 'Retry' has an initializer for 'attempts' in main.cpp and a different one in patient.cpp because of macro 'ATTEMPTS' [odr-conflicting-definition]
// CHECK: retry.h:3:9: note: main.cpp gets 'ATTEMPTS' as '3' here
// CHECK: retry.h:5:8: note: patient.cpp gets 'ATTEMPTS' as '9' from its command line
//--- retry.h
#pragma once
#ifndef ATTEMPTS
#define ATTEMPTS 3
#endif
struct Retry { int attempts = ATTEMPTS; };
//--- patient.cpp
#include "retry.h"
int patientAttempts() {
  Retry retry;
  return retry.attempts;
}
//--- main.cpp
#include "retry.h"
int patientAttempts();
int main() {
  Retry retry;
  return retry.attempts == 3 && patientAttempts() == 9 ? 0 : 1;
}
