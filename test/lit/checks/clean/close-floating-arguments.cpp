// Two floating-point template arguments agree in their first seven digits.
// They name two specializations.
// STD: c++20
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- s.h
template <double D> struct Scale { static constexpr double factor = D; };
//--- a.cpp
#include "s.h"
double a = Scale<3.1415926>::factor;
int main() {}
//--- b.cpp
#include "s.h"
double b = Scale<3.14159265358979>::factor;
