// The shape and strength of propeller wash.
#include "physics/Air.h"

#include <algorithm>
#include <cmath>

namespace engine {

constexpr double AirDensity = 1.225;
/// Metres of radius that a jet gains for each metre of length.
constexpr double Spread = 0.2;

Wash Wash::behindDisc(const Vec3 &Origin, const Vec3 &Direction, double Radius,
                      double Thrust, double Airspeed) {
  double Inflow = std::max(Airspeed, 0.0);
  double Area = Pi * Radius * Radius;
  double Outflow = std::sqrt(Inflow * Inflow +
                             2 * std::max(Thrust, 0.0) / (AirDensity * Area));
  return {Origin, Direction, Radius, Outflow - Inflow};
}

Vec3 Wash::velocityAt(const Vec3 &Point) const {
  Vec3 Offset = Point - Origin;
  double Along = glm::dot(Offset, Direction);
  if (Along <= 0)
    return Vec3(0);
  Vec3 Across = Offset - Along * Direction;
  double Width = Radius + Spread * Along;
  // A jet keeps its momentum, so its speed falls as its width grows.
  return Direction * (Speed * Radius / Width *
                      std::exp(-glm::dot(Across, Across) / (Width * Width)));
}

Vec3 Air::velocityAt(const Vec3 &Point) const {
  Vec3 Sum = Wind;
  for (const Wash &Jet : Washes)
    Sum += Jet.velocityAt(Point);
  return Sum;
}

} // namespace engine
