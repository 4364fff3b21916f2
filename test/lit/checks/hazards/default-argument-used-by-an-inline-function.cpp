// EXPECT: odr-conflicting-definition connect
// FLAGS main.cpp: -DTRIES=3
// FLAGS other.cpp: -DTRIES=9
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: link.h:3:8: warning: 'Link::start' uses a default argument of 'Link::connect', which has one definition in main.cpp and another in other.cpp because of macro 'TRIES' [odr-conflicting-definition]
//--- link.h
struct Link {
  void connect(int port = 80, int tries = TRIES) {}
  void start() { connect(); }
};
//--- other.cpp
#include "link.h"
//--- main.cpp
#include "link.h"
int main() { Link().start(); }
