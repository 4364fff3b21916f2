// The load that the air puts on one part of an aircraft.
#ifndef ENGINE_PHYSICS_AERODYNAMICS_H
#define ENGINE_PHYSICS_AERODYNAMICS_H

#include "physics/Curve.h"
#include "physics/RigidBody.h"

#include <array>

namespace engine {

/// The curves of a part, indexed by the axis along which airspeed is measured.
/// A null curve contributes nothing.
struct PartCurves {
  std::array<const Curve *, 3> Force{};
  std::array<const Curve *, 3> Torque{};
};

/// How a part moves through the air, in its own axes.
struct PartMotion {
  Vec3 Airspeed{0};
  Vec3 AngularVelocity{0};
};

/// Sums the curves, each read at the airspeed along its axis, times \p Scale.
Load readCurves(const PartCurves &Curves, const Vec3 &Airspeed, double Scale);

/// Adds just enough drag that \p Raw does no positive work. Curves are drawn
/// one axis at a time, so for some airflows their sum would otherwise drive an
/// unpowered part forward.
Load withoutThrust(const Load &Raw, const PartMotion &Motion);

} // namespace engine

#endif
