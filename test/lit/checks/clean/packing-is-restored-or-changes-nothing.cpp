// One header restores its packing. The other leaks one that is no stricter than
// the class's own alignment.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- disk.h
#pragma once
#pragma pack(push, 1)
struct DiskHeader { char kind; int length; };
#pragma pack(pop)
//--- wide.h
#pragma once
#pragma pack(8)
//--- reading.h
#pragma once
struct Reading { char channel; int value; };
//--- load.cpp
#include "disk.h"
#include "wide.h"
#include "reading.h"
void load(Reading &reading) { reading.value = sizeof(DiskHeader); }
//--- main.cpp
#include "reading.h"
#include "disk.h"
void load(Reading &reading);
int main() {
  Reading reading{};
  load(reading);
  return reading.value == sizeof(DiskHeader) ? 0 : 1;
}
