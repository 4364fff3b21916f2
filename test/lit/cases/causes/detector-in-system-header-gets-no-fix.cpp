// A test framework on a system include path reaches its detector from a virtual function of a class with a
// constexpr constructor. The place to report and to fix is the use in main.cpp, which lacks name_print.h.
// EXPECT: odr-unstable-specialization Printable<Name>
// FLAGS main.cpp: -isystem framework
// FLAGS other_test.cpp: -isystem framework
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// RUN: odr-tidy -p build --fix && grep name_print.h main.cpp && odr-tidy -p build
// CHECK: main.cpp:5:18: warning: 'Printable<Name>::value' is false in main.cpp but true in other_test.cpp because main.cpp does not see an overload of 'operator<<' [odr-unstable-specialization]
// CHECK: name_print.h:4:7: note: main.cpp has not declared this 'operator<<' when it instantiates 'Printable<Name>::value'
// CHECK: main.cpp:2:1: note: include "name_print.h" here
//--- framework/check.h
#pragma once
struct Sink {};
template <class T> T &&make();
template <class T> class Printable {
  template <class U> static auto probe(int) -> decltype(make<Sink &>() << make<U>(), char());
  template <class> static long probe(...);
public:
  static const bool value = sizeof(probe<const T &>(0)) == 1;
};
struct Shown { virtual const char *text() const = 0; };
inline const char *textOf(const Shown &shown) { return shown.text(); }
template <class T> struct Operand : Shown {
  constexpr explicit Operand(const T &) {}
  const char *text() const override { return Printable<T>::value ? "value" : "?"; }
};
template <class T> constexpr Operand<T> capture(const T &value) { return Operand<T>(value); }
//--- name.h
#pragma once
struct Name { const char *text; };
//--- name_print.h
#pragma once
struct Sink;
struct Name;
Sink &operator<<(Sink &, const Name &);
//--- other_test.cpp
#include "name.h"
#include "name_print.h"
#include <check.h>
const char *otherTest() { return textOf(capture(Name{"a"})); }
//--- main.cpp
#include "name.h"
#include <check.h>
const char *otherTest();
int main() {
  return *textOf(capture(Name{"b"})) != *otherTest();
}
