// Reads a part's curves and keeps unpowered parts from adding energy.
#include "physics/Aerodynamics.h"

namespace engine {

Load readCurves(const PartCurves &Curves, const Vec3 &Airspeed, double Scale) {
  Load Sum;
  for (int Axis = 0; Axis < 3; ++Axis) {
    if (const Curve *Force = Curves.Force[Axis])
      Sum.Force += Scale * Force->at(Airspeed[Axis]);
    if (const Curve *Torque = Curves.Torque[Axis])
      Sum.Torque += Scale * Torque->at(Airspeed[Axis]);
  }
  return Sum;
}

Load withoutThrust(const Load &Raw, const PartMotion &Motion) {
  double SpeedSquared = glm::dot(Motion.Airspeed, Motion.Airspeed);
  if (SpeedSquared < 1e-12)
    return {};
  double Power = glm::dot(Raw.Force, Motion.Airspeed) +
                 glm::dot(Raw.Torque, Motion.AngularVelocity);
  if (Power <= 0)
    return Raw;
  return {Raw.Force - Motion.Airspeed * (Power / SpeedSquared), Raw.Torque};
}

} // namespace engine
