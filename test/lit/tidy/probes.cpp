// Only Sema can tell that the gate opens for Actor, and not for Prop. Whichever
// unit comes second has user.cpp parsed again, with clang-tidy's macros.
// RUN: %program && %tidy -p build user.cpp -extra-arg=-DGATED
// RUN: %tidy -p build donor.cpp -extra-arg=-DGATED 2>&1 | %check CHECK
// RUN: rm -r build/odr-tidy-cache && %tidy -p build donor.cpp -extra-arg=-DGATED
// RUN: %tidy -p build user.cpp -extra-arg=-DGATED 2>&1 | %check CHECK
// CHECK: user.cpp:{{.*}} warning: 'Ref<Actor>' {{.*}} [odr-missing-specialization]

// A unit that has no part in a finding does not report it.
// RUN: %tidy -p build bystander.cpp -extra-arg=-DGATED 2>&1 | %check BYSTANDER
// BYSTANDER: was compared with 2 of 2

// The header filter does not hide a finding in another unit's source.
// RUN: %tidy -p build donor.cpp -extra-arg=-DGATED -header-filter=none 2>&1 | %check CHECK

//--- ref.h
#pragma once
template <class T, class = void> struct Ref { T *p; };
//--- gated.h
#pragma once
#include "ref.h"
template <class T> struct Ref<T, typename T::Counted> { T *p; long count; };
//--- donor.cpp
#include "gated.h"
//--- user.cpp
#include "ref.h"
#if defined(__clang_analyzer__) && defined(GATED)
struct Actor { using Counted = void; };
struct Prop {};
Ref<Actor> actor;
Ref<Prop> prop;
#endif
//--- bystander.cpp
#include "ref.h"
