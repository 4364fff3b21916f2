// One flag includes a header of specializations, and changes an alignment and a body too. That is one cause.
// EXPECT: odr-conflicting-definition|odr-missing-specialization -mavx2
// FLAGS other.cpp: -mavx2
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: packet.h:11:27: warning: 'Block' is 16 bytes in main.cpp but 32 in other.cpp because of '-mavx2' [odr-conflicting-definition]
// CHECK: packet.h:2:9: note: the difference comes by way of 'VECTORIZED', which depends on '__AVX__'
// CHECK: packet.h:2:9: note: '__AVX__' is not defined in main.cpp
// CHECK: packet.h:2:9: note: other.cpp gets '__AVX__' as '1' from the compiler, according to '-mavx2'
// CHECK: packet.h:13:22: note: with the same cause: 'Packet<float>' is 4 bytes in main.cpp and 32 in other.cpp
// CHECK: packet.h:12:12: note: with the same cause: 'alignment'
// CHECK: note: make all files of the program agree on '-mavx2'
//--- wide.h
template <> struct Packet<float> { float lanes[8]; };
//--- packet.h
#ifdef __AVX__
#define VECTORIZED
#endif
template <class T> struct Packet { T lane; };
#ifdef VECTORIZED
#include "wide.h"
#define ALIGNMENT 32
#else
#define ALIGNMENT 16
#endif
struct alignas(ALIGNMENT) Block { char bytes[16]; };
inline int alignment() { return ALIGNMENT; }
inline Packet<float> packet;
//--- other.cpp
#include "packet.h"
//--- main.cpp
#include "packet.h"
int main() {}
