// One file reads a header without the config.h that it depends on. Two macros of that are one cause.
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 odr-tidy --format=json | FileCheck %s --check-prefix=JSON
// RUN: odr-tidy --fix && grep config.h node.h && odr-tidy
// CHECK: node.h:2:8: warning: 'Node' {{.*}} because of macro 'WITH_OWNER'
// CHECK: note: with the same cause: 'Pool'
// CHECK: node.h:2:1: note: include "config.h" here
// JSON: "name": "the macros in 'config.h'"
//--- config.h
#pragma once
#define WITH_OWNER
#define POOL_SIZE 64
//--- node.h
#pragma once
struct Node {
#ifdef WITH_OWNER
  long owner;
#endif
  long key;
};
#ifndef POOL_SIZE
#define POOL_SIZE 16
#endif
struct Pool { char bytes[POOL_SIZE]; };
//--- other.cpp
#include "config.h"
#include "node.h"
//--- main.cpp
#include "node.h"
int main() {}
