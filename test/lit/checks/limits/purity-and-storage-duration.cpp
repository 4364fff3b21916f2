// Neither '= 0' nor thread_local is recorded.
// FLAGS main.cpp: -DPURE==0 -DLOCAL=thread_local
// FLAGS other.cpp: -DPURE= -DLOCAL=
// XFAIL: *
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s
// CHECK: warning: {{.*}} [odr-conflicting-definition]
//--- job.h
struct Job {
  virtual void run() PURE;
  static inline LOCAL int count = 0;
};
//--- other.cpp
#include "job.h"
//--- main.cpp
#include "job.h"
int main() {}
