// The check is off by default. It accepts a specialization in the file of its
// template or of an argument, and leaves one that does harm to another check.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --check-prefix=HARM --implicit-check-not=warning:
// RUN: %exits 1 odr-tidy -p build --checks=odr-fragile-specialization \
// RUN:   | FileCheck %s --check-prefixes=CHECK,HARM --implicit-check-not=warning:
// CHECK: extra.h:3:20: warning: specialization 'Traits<Door>' is in neither the file of its template nor the file of an argument, so a source can use the template without it [odr-fragile-specialization]
// CHECK: traits.h:2:27: note: the template is here
// CHECK: extra.h:4:27: note: with the same cause: 'Traits<T[2]>'
// HARM: main.cpp:3:21: warning: 'Traits<char>' comes from the primary template {{.*}} [odr-missing-specialization]
//--- traits.h
#pragma once
template <class T> struct Traits {};
template <class T> struct Traits<T *> {};
//--- door.h
#pragma once
#include "traits.h"
struct Door {};
template <class T> struct List {};
template <class T> struct Traits<List<T>> {};
enum class Side {};
template <> struct Traits<const Side> {};
//--- extra.h
#pragma once
#include "door.h"
template <> struct Traits<Door> {};
template <class T> struct Traits<T[2]> {};
template <> struct Traits<char> {};
//--- door.cpp
#include "extra.h"
namespace { struct Local {}; }
template <> struct Traits<Local> {};
//--- main.cpp
#include "door.h"

int main() { return sizeof(Traits<char>); }
