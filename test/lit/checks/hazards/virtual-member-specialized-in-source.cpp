// main.cpp never names Job<int>::cost, but the virtual table that it emits
// instantiates the general body.
// EXPECT: odr-missing-specialization Job<int>::cost
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:28: warning: 'Job<int>::cost' comes from the class template in main.cpp but from an explicit specialization in job.cpp (latent) [odr-missing-specialization]
// CHECK: job.cpp:2:27: note: main.cpp does not see this specialization
// CHECK: job.h:7:1: note: declare the specialization here
//--- job.h
#pragma once
struct Task { virtual int cost() const = 0; };
template <class T> struct Job : Task {
  int cost() const override { return 1; }
};
int costOf(const Task &task);
//--- job.cpp
#include "job.h"
template <> int Job<int>::cost() const { return 9; }
int costOf(const Task &task) { return task.cost(); }
//--- main.cpp
#include "job.h"
int main() { return costOf(Job<int>()) == 9 ? 0 : 1; }
