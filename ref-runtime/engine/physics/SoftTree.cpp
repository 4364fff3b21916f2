// Extended position-based dynamics (XPBD) for a tree, in small substeps.
#include "physics/SoftTree.h"

#include <cmath>

namespace engine {

// Particles have unit mass, so these are accelerations.
constexpr double JointSpring = 400; ///< For each metre out of line.
constexpr double LeafDrag = 0.06;   ///< For each (m/s)^2 of airflow.
constexpr double Damping = 1.2;     ///< For each m/s of the particle.

/// The most that one joint's oscillation advances in a substep, in radians.
constexpr double MaxPhase = 0.11;

static double inverseMass(int Particle) {
  return Particle > SoftTree::Base ? 1 : 0;
}

SoftTree::Shape SoftTree::restShape(const TreeSite &Site) {
  double Segment = Site.Height / (Top - Base);
  Shape Result;
  for (int I = 0; I <= Top; ++I)
    Result[I] = Site.Base + Vec3(0, 0, (I - Base) * Segment);
  for (int I = Top + 1; I < Particles; ++I) {
    // Branches come in opposite pairs, each shorter than the pair below.
    double Angle = Site.Twist + I * Pi + Parent[I] * Pi / 3;
    double Reach = Segment * (0.3 + 0.25 * (Top - Parent[I]));
    Result[I] =
        Result[Parent[I]] + Reach * Vec3(std::cos(Angle), std::sin(Angle), 0.6);
  }
  return Result;
}

SoftTree::SoftTree(const TreeSite &Site)
    : Rest(restShape(Site)), Position(Rest) {
  Velocity.fill(Vec3(0));
  for (int I = 0; I < Particles; ++I)
    Length[I] = glm::distance(Rest[I], Rest[Parent[I]]);
}

void SoftTree::advance(const Air &Around, double Stiffness, double Step) {
  // One iteration leaves joints too soft unless the step is short beside their
  // period. Dividing long steps makes the bend independent of the scene's step.
  double Spring = JointSpring * Stiffness;
  int Count = static_cast<int>(std::ceil(Step * std::sqrt(Spring) / MaxPhase));
  Shape Flow;
  for (int I = Base + 1; I < Particles; ++I)
    Flow[I] = Around.velocityAt(Position[I]);
  for (int Done = 0; Done < Count; ++Done)
    substep(Flow, Spring, Step / Count);
}

void SoftTree::substep(const Shape &Flow, double Spring, double Step) {
  Shape Previous = Position;
  for (int I = Base + 1; I < Particles; ++I) {
    // Drag and damping are implicit, so that no gale or long step overshoots.
    double Pull = LeafDrag * glm::distance(Flow[I], Velocity[I]) * Step;
    Velocity[I] = (Velocity[I] + Pull * Flow[I]) / (1 + Pull + Damping * Step);
    Position[I] += Velocity[I] * Step;
  }
  double Compliance = 1 / (Spring * Step * Step);
  for (int I = Base + 1; I < Particles; ++I)
    keepAngle(I, Compliance);
  for (int I = Base + 1; I < Particles; ++I)
    keepLength(I);
  for (int I = Base + 1; I < Particles; ++I)
    Velocity[I] = (Position[I] - Previous[I]) / Step;
}

/// A limb should lean as far as the limb that carries it.
void SoftTree::keepAngle(int Tip, double Compliance) {
  int Joint = Parent[Tip], Foot = Parent[Joint];
  double Ratio = Length[Tip] / Length[Joint];
  const std::array<int, 3> Members = {Tip, Joint, Foot};
  const std::array<double, 3> Gradient = {1, -1 - Ratio, Ratio};

  Vec3 Error(0);
  double Resistance = Compliance;
  for (int I = 0; I < 3; ++I) {
    Error += Gradient[I] * (Position[Members[I]] - Rest[Members[I]]);
    Resistance += inverseMass(Members[I]) * Gradient[I] * Gradient[I];
  }
  for (int I = 0; I < 3; ++I)
    Position[Members[I]] -=
        Error * (inverseMass(Members[I]) * Gradient[I] / Resistance);
}

void SoftTree::keepLength(int Tip) {
  int Joint = Parent[Tip];
  Vec3 Limb = Position[Tip] - Position[Joint];
  double Now = glm::length(Limb);
  if (Now == 0)
    return;
  Vec3 Excess = Limb * ((Now - Length[Tip]) / Now / (1 + inverseMass(Joint)));
  Position[Tip] -= Excess;
  Position[Joint] += Excess * inverseMass(Joint);
}

} // namespace engine
