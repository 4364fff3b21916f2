// The pattern has an auto parameter, which takes any value, so its shape decides the
// match. Its header cannot be appended, as the partial is under an #ifdef.
// EXPECT: odr-missing-specialization Slot<int *, true>
// FLAGS one.cpp: -DPOINTERS
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Slot<int *, true>' comes from the primary template in main.cpp, but a partial specialization that one.cpp sees would be chosen, because of macro 'POINTERS' (latent) [odr-missing-specialization]
// CHECK: slot.h:4:35: note: main.cpp does not see this specialization
// CHECK: slot.h:4:35: note: one.cpp gets 'POINTERS' as '1' from its command line
//--- slot.h
#pragma once
template <class T, auto V> struct Slot {};
#ifdef POINTERS
template <class T, auto V> struct Slot<T *, V> { long address; };
#endif
//--- one.cpp
#include "slot.h"
int one() { return sizeof(Slot<char *, true>); }
//--- main.cpp
#include "slot.h"
int main() { return sizeof(Slot<int *, true>); }
