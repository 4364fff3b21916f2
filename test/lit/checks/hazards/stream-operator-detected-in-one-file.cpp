// A test framework's printer falls back when there is no operator<<. The operator
// is in a header that only one test includes.
// EXPECT: odr-unstable-specialization Streamable<geo::Point
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:22: warning: 'Streamable<geo::Point>::value' is false in main.cpp but true in point_test.cpp because main.cpp does not see an overload of 'geo::operator<<' [odr-unstable-specialization]
// CHECK: point_io.h:4:31: note: main.cpp has not declared this 'geo::operator<<' when it instantiates 'Streamable<geo::Point>::value'
// CHECK: main.cpp:3:1: note: include "point_io.h" here
//--- print.h
#pragma once
#include <iosfwd>
#include <type_traits>
#include <utility>
template <class T> class Streamable {
  template <class U>
  static auto test(int) -> decltype(std::declval<std::ostream &>() << std::declval<U>(), std::true_type());
  template <class> static std::false_type test(...);

public:
  static constexpr bool value = decltype(test<const T &>(0))::value;
};
template <class T> const char *style(const T &) { return Streamable<T>::value ? "text" : "bytes"; }
//--- point.h
#pragma once
namespace geo { struct Point { int x, y; }; }
//--- point_io.h
#pragma once
#include "point.h"
#include <iosfwd>
namespace geo { std::ostream &operator<<(std::ostream &out, const Point &point); }
//--- point_test.cpp
#include "point_io.h"
#include "print.h"
const char *testStyle() { return style(geo::Point{}); }
//--- main.cpp
#include "point.h"
#include "print.h"
const char *testStyle();
int main() { return *style(geo::Point{}) == *testStyle() ? 0 : 1; }
