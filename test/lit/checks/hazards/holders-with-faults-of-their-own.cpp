// Each class holds Ref<Actor>, which one file gets wrong, and would differ even if it did not.
// FLAGS other.cpp: -isystem deps -DNET_WITH_IPV6 -DALIGNMENT=64 -DTRACED
// FLAGS main.cpp: -isystem deps -DALIGNMENT=32
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: scene.h:2:8: warning: 'Peer' is 16 bytes in main.cpp but 32 in other.cpp because of macro 'NET_WITH_IPV6' [odr-conflicting-definition]
// CHECK: scene.h:2:8: note: 'NET_WITH_IPV6' is not defined in main.cpp
// CHECK: scene.h:2:8: note: other.cpp gets 'NET_WITH_IPV6' as '1' from its command line
// CHECK: scene.h:2:42: note: 'Peer::address' is at offset 8 in main.cpp and at 16 in other.cpp
// CHECK: note: make all files of the program agree on 'NET_WITH_IPV6'
// CHECK: scene.h:3:27: warning: 'Slot' is 32 bytes in main.cpp but 64 in other.cpp because of macro 'ALIGNMENT' [odr-conflicting-definition]
// CHECK: scene.h:3:27: note: main.cpp gets 'ALIGNMENT' as '32' from its command line
// CHECK: scene.h:3:27: note: other.cpp gets 'ALIGNMENT' as '64' from its command line
// CHECK: note: make all files of the program agree on 'ALIGNMENT'
// CHECK: scene.h:5:8: warning: 'Node' lacks field 'stamp' of type 'long' in main.cpp but has it in other.cpp because of macro 'TRACED', so 'List' is 8 bytes in one and 32 in the other [odr-conflicting-definition]
// CHECK: scene.h:8:8: note: the first difference is here in other.cpp
// CHECK: scene.h:5:8: note: 'TRACED' is not defined in main.cpp
// CHECK: scene.h:5:8: note: other.cpp gets 'TRACED' as '1' from its command line
// CHECK: scene.h:11:8: note: with the same cause: 'List' is 8 bytes in main.cpp and 32 in other.cpp
// CHECK: note: make all files of the program agree on 'TRACED'
// CHECK: scene.h:6:14: warning: 'Ref<Actor>' comes from the primary template in main.cpp but from an explicit specialization in other.cpp, so 'Node' is 8 bytes in one and 24 in the other [odr-missing-specialization]
// CHECK: other.cpp:2:20: note: main.cpp does not see this specialization
// CHECK: note: no fix: the specialization is in the source file 'other.cpp', which cannot be included
// CHECK: other.cpp:2:20: note: move it into a header, and include that wherever 'Ref<Actor>' is used
// CHECK: scene.h:4:8: warning: 'Label' has field 'text' of type 'char[16]' in main.cpp but field 'text' of type 'char[8]' in other.cpp because 'Length' differs [odr-conflicting-definition]
// CHECK: main.cpp:2:11: note: 'Length' is '16' in main.cpp
// CHECK: other.cpp:3:11: note: 'Length' is '8' in other.cpp
// CHECK: scene.h:4:39: note: 'Label::text' is at offset 8 in main.cpp and at 16 in other.cpp
// CHECK: note: declare 'Length' once, in a header that both files include
//--- deps/net.h
struct Address {
#ifdef NET_WITH_IPV6
  char high[12];
#endif
  char low[4];
};
//--- ref.h
struct Actor;
template <class T> struct Ref { T *target; };
//--- scene.h
#include <net.h>
struct Peer { Ref<Actor> avatar; Address address; };
struct alignas(ALIGNMENT) Slot { Ref<Actor> owner; };
struct Label { Ref<Actor> owner; char text[Length]; };
struct Node {
  Ref<Actor> owner;
#ifdef TRACED
  long stamp;
#endif
};
struct List {
  Node head;
#ifdef TRACED
  long count;
#endif
};
//--- other.cpp
#include "ref.h"
template <> struct Ref<Actor> { Actor *target; long id; };
const int Length = 8;
#include "scene.h"
//--- main.cpp
#include "ref.h"
const int Length = 16;
#include "scene.h"
int main() {}
