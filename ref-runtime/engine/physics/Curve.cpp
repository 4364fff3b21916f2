// Interpolation of curves.
#include "physics/Curve.h"

#include <algorithm>

namespace engine {

bool Curve::append(double Speed, const Vec3 &Value) {
  if (!Points.empty() && !(Speed > Points.back().Speed))
    return false;
  Points.push_back({Speed, Value});
  return true;
}

Vec3 Curve::at(double Speed) const {
  if (Points.empty())
    return Vec3(0);
  auto Above = std::upper_bound(
      Points.begin(), Points.end(), Speed,
      [](double Wanted, const Point &P) { return Wanted < P.Speed; });
  if (Above == Points.begin())
    return Above->Value;
  const Point &Below = *(Above - 1);
  if (Above == Points.end())
    return Below.Value;
  double Share = (Speed - Below.Speed) / (Above->Speed - Below.Speed);
  return Below.Value + Share * (Above->Value - Below.Value);
}

} // namespace engine
