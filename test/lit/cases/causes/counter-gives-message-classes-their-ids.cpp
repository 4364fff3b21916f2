// __COUNTER__ gives each message class its id, so two files that include the headers in another order disagree
// on the ids.
// EXPECT: odr-conflicting-definition
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: ping.h:3:24: warning: 'Ping::id' is 0 in main.cpp but 1 in send.cpp because of macro '__COUNTER__' [odr-conflicting-definition]
// CHECK: ping.h:3:24: note: main.cpp gets '__COUNTER__' as '0' from the compiler
// CHECK: ping.h:3:24: note: send.cpp gets '__COUNTER__' as '1' from the compiler
// CHECK: note: write the number out, since each file counts on its own
//--- ping.h
#pragma once
struct Ping {
  static constexpr int id = __COUNTER__;
};
//--- send.cpp
static const int firstLocalId = __COUNTER__;
#include "ping.h"
int sentId() { return Ping::id + firstLocalId; }
//--- main.cpp
#include "ping.h"
#include <cstdio>
int sentId();
int main() {
  std::printf("sent %d, expected %d\n", sentId(), Ping::id);
  return sentId() == Ping::id ? 0 : 1;
}
