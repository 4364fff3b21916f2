// Both files see the constrained partial specialization, but only one sees the
// function that satisfies the concept.
// EXPECT: odr-unstable-specialization Key<Name
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:34: warning: 'Key<Name>' comes from the primary template in main.cpp but from a partial specialization in table.cpp because main.cpp does not see an overload of 'hashOf', so it is 8 bytes in one and 16 in the other [odr-unstable-specialization]
// CHECK: name_hash.h:3:22: note: main.cpp has not declared this 'hashOf' when it instantiates 'Key<Name>'
// CHECK: key.h:3:35: note: 'Key<Name>::value' is at offset 0 in main.cpp and at 8 in table.cpp
// CHECK: main.cpp:2:1: note: include "name_hash.h" here
//--- key.h
#pragma once
template <class T> concept Hashable = requires(const T &value) { hashOf(value); };
template <class T> struct Key { T value; };
template <Hashable T> struct Key<T> { unsigned long hash; T value; };
struct Name { const char *text; };
//--- name_hash.h
#pragma once
#include "key.h"
inline unsigned long hashOf(const Name &name) { return *name.text; }
//--- table.cpp
#include "name_hash.h"
unsigned long keySize() { return sizeof(Key<Name>); }
//--- main.cpp
#include "key.h"
unsigned long keySize();
int main() { return keySize() == sizeof(Key<Name>) ? 0 : 1; }
