// Semi-implicit Euler integration of a rigid body.
#include "physics/RigidBody.h"

#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

namespace engine {

static Pose turned(const Pose &Frame, const Vec3 &Turn) {
  double Angle = glm::length(Turn);
  if (Angle == 0)
    return Frame;
  return {Frame.Position,
          glm::normalize(glm::angleAxis(Angle, Turn / Angle) * Frame.Rotation)};
}

Vec3 RigidBody::velocityAt(const Vec3 &Arm) const {
  return Velocity + glm::cross(AngularVelocity, Arm);
}

void RigidBody::apply(const Load &Applied, const Vec3 &Arm) {
  Pending.Force += Applied.Force;
  Pending.Torque += Applied.Torque + glm::cross(Arm, Applied.Force);
}

void RigidBody::advance(Pose &Frame, double Step) {
  Velocity += (Pending.Force / Mass - Vec3(0, 0, Gravity)) * Step;
  Frame.Position += Velocity * Step;

  // Momentum, not angular velocity, is what a free body keeps. Turning at the
  // rate of the middle of the step stops a tumbling body from gaining energy.
  Vec3 Momentum = angularMomentum(Frame) + Pending.Torque * Step;
  auto RateAt = [&](const Pose &At) {
    return At.directionToOuter(At.directionToInner(Momentum) / Inertia);
  };
  Pose Middle = turned(Frame, RateAt(Frame) * (Step / 2));
  Frame = turned(Frame, RateAt(Middle) * Step);
  AngularVelocity = RateAt(Frame);
  Pending = {};
}

double RigidBody::energy(const Pose &Frame) const {
  return Mass *
             (Gravity * Frame.Position.z + glm::dot(Velocity, Velocity) / 2) +
         glm::dot(AngularVelocity, angularMomentum(Frame)) / 2;
}

Vec3 RigidBody::angularMomentum(const Pose &Frame) const {
  return Frame.directionToOuter(Inertia *
                                Frame.directionToInner(AngularVelocity));
}

} // namespace engine
