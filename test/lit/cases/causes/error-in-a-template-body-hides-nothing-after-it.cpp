// GCC accepts Part::ownerName and Clang rejects it, because Owner is incomplete there. The class below it is
// untouched by that error, and has two layouts.
// EXPECT: odr-missing-specialization Slot<Owner>
// FLAGS wide.cpp: -fpermissive
// FLAGS main.cpp: -fpermissive
// REJECTED: the error is the point
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: rack.h:3:27: warning: 'Slot<Owner>' comes from the primary template in main.cpp but from an explicit specialization in wide.cpp, so 'Rack' is 16 bytes in one and 24 in the other [odr-missing-specialization]
// CHECK: owner_slot.h:3:20: note: main.cpp does not see this specialization
// CHECK: rack.h:3:38: note: 'Rack::height' is at offset 8 in main.cpp and at 16 in wide.cpp
// CHECK: rack.h:3:1: note: include "owner_slot.h" here
//--- part.h
#pragma once
struct Owner;
struct Part {
  template <class T> T ownerName() const { return owner->name; }
  Owner *owner;
};
struct Owner { const char *name; };
template <class T> struct Slot { T *target; };
//--- owner_slot.h
#pragma once
#include "part.h"
template <> struct Slot<Owner> { Owner *target; long id; };
//--- rack.h
#pragma once
#include "part.h"
struct Rack { Slot<Owner> slot; long height; };
long heightOf(const Rack &rack);
//--- wide.cpp
#include "owner_slot.h"
#include "rack.h"
long heightOf(const Rack &rack) { return rack.height; }
//--- main.cpp
#include "rack.h"
int main() {
  static Rack racks[2] = {{{}, 3}};
  return heightOf(racks[0]) == 3 ? 0 : 1;
}
