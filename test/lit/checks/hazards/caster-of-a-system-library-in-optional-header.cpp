// The template and its specialization are both system code, as with a binding
// library's optional header, but the argument is the user's.
// EXPECT: odr-missing-specialization caster<
// FLAGS main.cpp: -isystem third_party
// FLAGS bind.cpp: -isystem third_party
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:27: warning: 'bind::caster<bind::list<Pet>>' comes from the primary template in main.cpp but from a partial specialization in bind.cpp, so it is 8 bytes in one and 16 in the other [odr-missing-specialization]
// CHECK: third_party/bind/containers.h:4:27: note: main.cpp does not see this specialization
// CHECK: main.cpp:3:1: note: include <bind/containers.h> here
//--- third_party/bind/core.h
#pragma once
namespace bind {
template <class T> struct list { T *first; };
template <class T> struct caster { void *opaque = nullptr; };
template <class T> int cost(const T &) { return sizeof(caster<T>); }
}
//--- third_party/bind/containers.h
#pragma once
#include <bind/core.h>
namespace bind {
template <class T> struct caster<list<T>> { list<T> copy; long length; };
}
//--- pet.h
#pragma once
struct Pet { int age; };
//--- bind.cpp
#include "pet.h"
#include <bind/containers.h>
int boundCost() { return bind::cost(bind::list<Pet>{}); }
//--- main.cpp
#include "pet.h"
#include <bind/core.h>
int boundCost();
int main() { return bind::cost(bind::list<Pet>{}) == boundCost() ? 0 : 1; }
