// Tests and describes the range of a number.
#include "scene/Fields.h"

#include <cmath>
#include <cstdio>

namespace engine {

bool Range::holds(double Value) const {
  return Value >= Min && Value <= Max && (!Whole || Value == std::floor(Value));
}

std::string Range::describe() const {
  char Text[80];
  std::snprintf(Text, sizeof Text, "a %s from %g to %g",
                Whole ? "whole number" : "number", Min, Max);
  return Text;
}

} // namespace engine
