// The library is system code and falls back to a generic formatter. The
// specialization and its argument are the user's, so the difference is reported.
// EXPECT: odr-missing-specialization formatter<Angle
// FLAGS main.cpp: -isystem third_party
// FLAGS report.cpp: -isystem third_party
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:27: warning: 'text::formatter<Angle>' comes from the primary template in main.cpp but from an explicit specialization in report.cpp, so it is 1 byte in one and 4 in the other [odr-missing-specialization]
// CHECK: angle_format.h:4:26: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "angle_format.h" here
//--- third_party/text/format.h
#pragma once
namespace text {
inline namespace v9 {
template <class T, class Char = char, class = void> struct formatter {
  int width(const T &) const { return 1; }
};
namespace detail {
template <class T> int measure(const void *value) {
  return formatter<T>().width(*static_cast<const T *>(value));
}
}
template <class... Args> int formatted_size(const Args &...args) {
  return (detail::measure<Args>(&args) + ... + 0);
}
}
}
//--- angle.h
#pragma once
struct Angle { double degrees; };
//--- angle_format.h
#pragma once
#include "angle.h"
#include <text/format.h>
template <> struct text::formatter<Angle> {
  int precision = 2;
  int width(const Angle &) const { return 4 + precision; }
};
//--- report.cpp
#include "angle_format.h"
int reportWidth() { return text::formatted_size(Angle{90}, 3); }
//--- main.cpp
#include "angle.h"
#include <text/format.h>
int reportWidth();
int main() { return text::formatted_size(Angle{90}, 3) == reportWidth() ? 0 : 1; }
