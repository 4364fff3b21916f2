// Only one file sees describe(Money), and a later overload follows the detection,
// but neither accepts a Date.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- describe.h
#pragma once
#include <type_traits>
#include <utility>
template <class T, class = void> struct CanDescribe : std::false_type {};
template <class T>
struct CanDescribe<T, std::void_t<decltype(describe(std::declval<T>()))>> : std::true_type {};
struct Date {};
//--- money.cpp
#include "describe.h"
struct Money {};
const char *describe(Money) { return "money"; }
bool describesBoth() { return CanDescribe<Money>::value && CanDescribe<Date>::value; }
//--- main.cpp
#include "describe.h"
constexpr bool describesDate = CanDescribe<Date>::value;
struct Time {};
const char *describe(Time) { return "time"; }
int main() { return describesDate; }
