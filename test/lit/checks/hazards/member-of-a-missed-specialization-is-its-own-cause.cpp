// Two independent causes. Box<int*> holds a Slot<int&> in both of its definitions,
// but the choice of Box<int*> does not rest on that member.
// EXPECT: odr-missing-specialization Box<int *
// EXPECT: odr-late-specialization 'Slot<int &>' comes
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: box.h:3:68: warning: 'Slot<int &>' comes from the primary template in one.cpp but from a partial specialization in two.cpp because one.cpp sees the specialization too late, so 'Box<int *>' is 24 bytes in one and 16 in the other [odr-late-specialization]
// CHECK: slot_reference.h:3:27: note: one.cpp sees this specialization only after instantiating 'Slot<int &>'
// CHECK: box.h:3:1: note: include "slot_reference.h" here
// CHECK: one.cpp:3:20: warning: 'Box<int *>' comes from the primary template in one.cpp but from a partial specialization in main.cpp, so it is 24 bytes in one and 16 in the other [odr-missing-specialization]
// CHECK: box_pointer.h:3:27: note: one.cpp does not see this specialization
// CHECK: box.h:3:68: note: 'Box<int *>::nested' is at offset 8 in one.cpp and at 0 in main.cpp
// CHECK: box.h:3:41: note: the size is 24 bytes in one.cpp
// CHECK: box_pointer.h:3:27: note: the size is 16 bytes in main.cpp, two.cpp
// CHECK: one.cpp:3:1: note: include "box_pointer.h" here
//--- slot.h
#pragma once
template <class T> struct Slot { char a; long b; };
//--- slot_reference.h
#pragma once
#include "slot.h"
template <class T> struct Slot<T &> { long b; char a; };
//--- box.h
#pragma once
#include "slot.h"
template <class T, class = void> struct Box { void *p; Slot<int &> nested; };
//--- box_pointer.h
#pragma once
#include "box.h"
template <class T> struct Box<T *> { Slot<int &> nested; };
//--- main.cpp
#include "box_pointer.h"
#include "slot_reference.h"
template <class T> struct Box<T, typename T::Tag> { Slot<int &> nested; };
int main() { return sizeof(Box<int *>); }
//--- one.cpp
#include "box.h"
#include "slot_reference.h"
int one() { return sizeof(Box<int *>); }
//--- two.cpp
#include "slot_reference.h"
#include "box_pointer.h"
int two() { return sizeof(Box<int *>); }
