// The control laws of the pilots.
#include "components/Pilots.h"

#include <algorithm>

namespace engine {

void Pilot::describe(Fields &Visitor) {
  AircraftComponent::describe(Visitor);
  Visitor.number("from", From, NotNegative);
  Visitor.number("until", Until, NotNegative);
}

void Pilot::act(Aircraft &Plane, Tick &Now) {
  // The middle of the step is safe from rounding in the clock.
  double Middle = Now.Time + Now.Step / 2;
  if (Middle >= From && Middle < Until)
    fly(Plane, Now);
}

void Stick::describe(Fields &Visitor) {
  Pilot::describe(Visitor);
  Held.describe(Visitor);
}

void Stick::fly(Aircraft &Plane, const Tick &) { Plane.Input = Held; }

void Autopilot::describe(Fields &Visitor) {
  Pilot::describe(Visitor);
  Visitor.number("altitude", Altitude, NotNegative);
  Visitor.number("maxClimb", MaxClimb, Positive);
  Visitor.number("bank", Bank, {-60, 60});
  Visitor.number("trim", Trim, {-1, 1});
}

void Autopilot::fly(Aircraft &Plane, const Tick &Now) {
  // The gains suit a light aircraft. Rates are in radians a second.
  constexpr double ClimbPerMetre = 0.25;
  constexpr double ElevatorPerClimb = 0.05, TrimPerClimb = 0.02;
  constexpr double ElevatorPerRate = 1;
  // Air that meets the underside faster than this is close to stalling a wing.
  constexpr double SafeUpflow = 3.5, ElevatorPerUpflow = 0.2;
  constexpr double AileronPerDegree = 0.04, AileronPerRate = 0.5;
  constexpr double RudderPerSlip = 0.15;
  auto Limit = [](double Value) { return std::clamp(Value, -1.0, 1.0); };

  Pose Frame = Plane.worldPose();
  const RigidBody &Body = Plane.Body;
  Vec3 Rate = Frame.directionToInner(Body.AngularVelocity);
  double WantedClimb = std::clamp(ClimbPerMetre * (Altitude - Frame.Position.z),
                                  -MaxClimb, MaxClimb);
  double ClimbError = std::clamp(WantedClimb - Body.Velocity.z, -5.0, 5.0);
  double BankError = Bank - toAttitude(Frame.Rotation).Roll;
  Vec3 Airspeed = Frame.directionToInner(Body.Velocity - Now.Around.Wind);
  double Excess = std::max(-Airspeed.z - SafeUpflow, 0.0);

  if (Excess == 0 || ClimbError < 0)
    Trim = Limit(Trim + TrimPerClimb * ClimbError * Now.Step);
  Plane.Input.Elevator =
      Limit(Trim + ElevatorPerClimb * ClimbError + ElevatorPerRate * Rate.y -
            ElevatorPerUpflow * Excess);
  Plane.Input.Aileron =
      Limit(AileronPerDegree * BankError - AileronPerRate * Rate.x);
  Plane.Input.Rudder = Limit(-RudderPerSlip * Airspeed.y);
}

} // namespace engine
