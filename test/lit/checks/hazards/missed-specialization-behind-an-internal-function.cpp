// The static function differs only as a symptom.
// EXPECT: odr-missing-specialization Id<int>
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'Id<int>' comes from the primary template in main.cpp {{.*}} [odr-missing-specialization]
//--- id.h
template <class T> struct Id { int value; };
//--- width.h
constexpr int idSize = sizeof(Id<int>);
static int bits() { return 8 * idSize; }
inline int width() { return bits(); }
//--- wide.cpp
#include "id.h"
template <> struct Id<int> { long value; };
#include "width.h"
//--- main.cpp
#include "id.h"
#include "width.h"
int main() { return width(); }
