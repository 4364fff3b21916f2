// In one file a function that others see into has an error. Cell<double> comes out otherwise there for that
// reason alone, while Slot<Owner> and Stats differ for reasons of their own.
// FLAGS other.cpp: -DBROKEN -DPROFILE
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: meter.h:13:8: warning: 'Stats' lacks field 'nanos' of type 'long' in main.cpp but has it in other.cpp because of macro 'PROFILE', so it is 8 bytes in one and 16 in the other [odr-conflicting-definition]
// CHECK: meter.h:16:8: note: the first difference is here in other.cpp
// CHECK: meter.h:13:8: note: 'PROFILE' is not defined in main.cpp
// CHECK: meter.h:13:8: note: other.cpp gets 'PROFILE' as '1' from its command line
// CHECK: note: make all files of the program agree on 'PROFILE'
// CHECK: other.cpp:2:13: warning: 'Slot<Owner>' comes from the primary template in other.cpp but from an explicit specialization in main.cpp, so it is 8 bytes in one and 16 in the other [odr-missing-specialization]
// CHECK: owner_slot.h:1:20: note: other.cpp does not see this specialization
// CHECK: other.cpp:2:1: note: include "owner_slot.h" here
//--- meter.h
inline auto reading() {
#ifdef BROKEN
  return missing();
#else
  return 1.0;
#endif
}
template <class T, class = void> struct Cell { char none; };
template <class T> struct Cell<T, decltype(void(T(reading())))> { T value; };
struct Meter { Cell<double> last; };
struct Owner;
template <class T> struct Slot { T *target; };
struct Stats {
  long count;
#ifdef PROFILE
  long nanos;
#endif
};
//--- owner_slot.h
template <> struct Slot<Owner> { Owner *target; long id; };
//--- other.cpp
#include "meter.h"
Slot<Owner> slot;
//--- main.cpp
#include "meter.h"
#include "owner_slot.h"
Slot<Owner> mine;
int main() {}
