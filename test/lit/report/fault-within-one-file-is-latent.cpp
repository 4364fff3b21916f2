// A late specialization is latent until another file has it in time.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build --format=json | FileCheck %s -DLATENT=true
// RUN: echo 'Store<int *> other;' >> other.cpp
// RUN: %exits 1 odr-tidy -p build --format=json | FileCheck %s -DLATENT=false
// CHECK: "check": "odr-late-specialization"
// CHECK: "latent": [[LATENT]]
//--- store.h
#pragma once
template <class T> struct Store { T item; };
//--- pointers.h
#include "store.h"
template <class T> struct Store<T *> { T *item; bool owned; };
//--- other.cpp
#include "pointers.h"
//--- main.cpp
#include "store.h"
Store<int *> first;
#include "pointers.h"
int main() {}
