// Window opts in to std::ranges::enable_borrowed_range in a separate header, so
// the same algorithm returns an iterator in one file and dangling in the other.
// EXPECT: odr-missing-specialization enable_borrowed_range<Window
// STD: c++20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:3:21: warning: 'std::ranges::enable_borrowed_range<Window>' comes from the primary template in main.cpp but from an explicit specialization in scan.cpp [odr-missing-specialization]
// CHECK: window_ranges.h:3:48: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "window_ranges.h" here
//--- window.h
#pragma once
#include <ranges>
struct Window {
  int *begin() const;
  int *end() const;
};
//--- window_ranges.h
#pragma once
#include "window.h"
template <> inline constexpr bool std::ranges::enable_borrowed_range<Window> = true;
//--- scan.cpp
#include "window_ranges.h"
bool scanBorrows() { return std::ranges::borrowed_range<Window>; }
//--- main.cpp
#include "window.h"
bool scanBorrows();
int main() { return std::ranges::borrowed_range<Window> == scanBorrows() ? 0 : 1; }
