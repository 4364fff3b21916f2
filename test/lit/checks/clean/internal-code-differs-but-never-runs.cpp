// Only the types of the internal entities count here, or values that are equal.
// EXPECT: clean
// FLAGS main.cpp: -DV=1 -DNONE=0 -DTHREE=tries
// FLAGS other.cpp: -DV=2 -DNONE=nullptr -DTHREE=3
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- check.h
static bool valid() { return V > 1; }
static const int table[] = {V, 0};
static constexpr int atLeastFive() { return V > 5 ? V : 5; }
constexpr int five = atLeastFive(), tries = 3;
int send(void *to = NONE, int times = THREE);
inline int check() {
  (void)sizeof(valid());
  decltype(valid()) flag = noexcept(valid());
  return sizeof(table) / sizeof(table[0]) + five + flag + send();
}
//--- other.cpp
#include "check.h"
int send(void *, int) { return 0; }
//--- main.cpp
#include "check.h"
int main() {}
