// The partial specialization for function types matches Signal<void(int, char)>,
// although its own file uses it for another signature only.
// EXPECT: odr-missing-specialization Signal<void (int, char)
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:27: warning: 'Signal<void (int, char)>' comes from the primary template in main.cpp, but a partial specialization that timer.cpp sees would be chosen (latent) [odr-missing-specialization]
// CHECK: signal_function.h:3:42: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "signal_function.h" here
//--- signal.h
#pragma once
template <class T> struct Signal { void *slot = nullptr; };
//--- signal_function.h
#pragma once
#include "signal.h"
template <class R, class... Args> struct Signal<R(Args...)> {
  R (*slot)(Args...) = nullptr;
  int arity = sizeof...(Args);
};
//--- timer.cpp
#include "signal_function.h"
int tickArity() { return Signal<void()>().arity; }
//--- main.cpp
#include "signal.h"
int tickArity();
int main() {
  Signal<void(int, char)> typed;
  Signal<int> plain;
  return tickArity() + (typed.slot != plain.slot);
}
