// The missed function specialization reaches Packet through an array bound.
// EXPECT: odr-missing-specialization capacity<Jumbo
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: packet.h:4:8: warning: 'capacity<Jumbo>' comes from the primary template in main.cpp but from an explicit specialization in fill.cpp, so 'Packet' is 20 bytes in one and 68 in the other [odr-missing-specialization]
// CHECK: jumbo.h:3:27: note: main.cpp does not see this specialization
// CHECK: packet.h:5:7: note: 'Packet::length' is at offset 16 in main.cpp and at 64 in fill.cpp
// CHECK: packet.h:3:1: note: include "jumbo.h" here
//--- capacity.h
#pragma once
struct Jumbo;
template <class T> constexpr int capacity() { return 16; }
//--- jumbo.h
#pragma once
#include "capacity.h"
template <> constexpr int capacity<Jumbo>() { return 64; }
//--- packet.h
#pragma once
#include "capacity.h"
struct Packet {
  char bytes[capacity<Jumbo>()];
  int length;
};
void fill(Packet &packet);
//--- fill.cpp
#include "jumbo.h"
#include "packet.h"
void fill(Packet &packet) { packet.length = 1; }
//--- main.cpp
#include "packet.h"
int main() {
  Packet packet{};
  fill(packet);
  return packet.length == 1 ? 0 : 1;
}
