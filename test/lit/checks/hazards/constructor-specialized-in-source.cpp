// The constructor of Gauge<double> is specialized in gauge.cpp and declared nowhere
// else. Its complete and base object variants are one finding.
// EXPECT: odr-missing-specialization Gauge<double>::Gauge
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Gauge<double>::Gauge' comes from the class template in main.cpp but from an explicit specialization in gauge.cpp (latent) [odr-missing-specialization]
// CHECK: gauge.cpp:2:28: note: main.cpp does not see this specialization
// CHECK: gauge.h:6:1: note: declare the specialization here
//--- gauge.h
#pragma once
template <class T> struct Gauge {
  Gauge() : level(0) {}
  T level;
};
//--- gauge.cpp
#include "gauge.h"
template <> Gauge<double>::Gauge() : level(0.5) {}
//--- main.cpp
#include "gauge.h"
int main() { return Gauge<double>().level == 0.5 ? 0 : 1; }
