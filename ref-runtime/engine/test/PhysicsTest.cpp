// Tests of curves, rigid bodies, air and trees, without a scene.
#include "physics/Aerodynamics.h"
#include "physics/Grove.h"

#include <gtest/gtest.h>

#include <random>

namespace engine {
namespace {

constexpr double Step = 0.01;

TEST(Curve, InterpolatesAndHoldsItsEnds) {
  Curve Lift;
  EXPECT_EQ(Lift.at(3), Vec3(0));
  ASSERT_TRUE(Lift.append(0, Vec3(0, 0, 10)));
  ASSERT_TRUE(Lift.append(4, Vec3(-8, 0, 30)));
  EXPECT_FALSE(Lift.append(4, Vec3(0)));
  EXPECT_EQ(Lift.at(1), Vec3(-2, 0, 15));
  EXPECT_EQ(Lift.at(-5), Vec3(0, 0, 10));
  EXPECT_EQ(Lift.at(9), Vec3(-8, 0, 30));
}

TEST(Pose, AnglesHaveAPilotsSigns) {
  EXPECT_LT((toRotation({30, 0, 0}) * Vec3(0, -1, 0)).z, 0);
  EXPECT_GT((toRotation({0, 30, 0}) * Vec3(1, 0, 0)).z, 0);
  EXPECT_LT((toRotation({0, 0, 30}) * Vec3(1, 0, 0)).y, 0);
  Attitude Back = toAttitude(toRotation({10, -20, 130}));
  EXPECT_NEAR(Back.Roll, 10, 1e-9);
  EXPECT_NEAR(Back.Pitch, -20, 1e-9);
  EXPECT_NEAR(Back.Heading, 130, 1e-9);
}

TEST(RigidBody, AForceOffCentrePushesAndTurns) {
  RigidBody Body;
  Body.Mass = 2;
  Body.Inertia = Vec3(4);
  Pose Frame;
  Body.apply({Vec3(0, 10, 0), Vec3(0)}, Vec3(2, 0, 0));
  Body.advance(Frame, 0.1);
  EXPECT_NEAR(Body.Velocity.y, 0.5, 1e-12);
  EXPECT_NEAR(Body.Velocity.z, -0.1 * Gravity, 1e-12);
  EXPECT_NEAR(Body.AngularVelocity.z, 0.5, 1e-12);
  EXPECT_NEAR(Body.velocityAt(Vec3(2, 0, 0)).y, 1.5, 1e-12);
}

TEST(RigidBody, TumblesAboutItsMiddleAxisAndKeepsItsEnergy) {
  RigidBody Body;
  Body.Inertia = Vec3(1, 2, 3);
  Body.AngularVelocity = Vec3(0.01, 3, 0);
  Pose Frame;
  double Before = Body.energy(Frame);
  bool Flipped = false;
  for (int I = 0; I < 2000; ++I) {
    Body.apply({Vec3(0, 0, Gravity), Vec3(0)}, Vec3(0));
    Body.advance(Frame, Step);
    Flipped |= Frame.directionToOuter(Vec3(0, 1, 0)).y < -0.9;
  }
  EXPECT_TRUE(Flipped);
  EXPECT_NEAR(Body.energy(Frame) / Before, 1, 1e-3);
}

TEST(Aerodynamics, EachCurveIsReadAlongItsOwnAxis) {
  Curve Ramp;
  ASSERT_TRUE(Ramp.append(0, Vec3(0)) && Ramp.append(10, Vec3(0, 0, 10)));
  PartCurves Curves;
  Curves.Force[1] = &Ramp;
  Curves.Torque[2] = &Ramp;
  Load Result = readCurves(Curves, Vec3(1, 5, 2.5), -2);
  EXPECT_EQ(Result.Force, Vec3(0, 0, -10));
  EXPECT_EQ(Result.Torque, Vec3(0, 0, -5));
}

TEST(Aerodynamics, AnUnpoweredPartDoesNoPositiveWork) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test must repeat.
  std::mt19937 Random(1);
  std::uniform_real_distribution<double> Any(-50, 50);
  auto Draw = [&] { return Vec3{Any(Random), Any(Random), Any(Random)}; };
  for (int I = 0; I < 1000; ++I) {
    PartMotion Motion{Draw(), Draw()};
    Load Raw{Draw(), Draw()};
    auto Power = [&](const Load &L) {
      return glm::dot(L.Force, Motion.Airspeed) +
             glm::dot(L.Torque, Motion.AngularVelocity);
    };
    EXPECT_NEAR(Power(withoutThrust(Raw, Motion)), std::min(Power(Raw), 0.0),
                1e-9);
  }
}

TEST(Air, WashIsBehindThePropellerAndFades) {
  Wash Jet = Wash::behindDisc(Vec3(0), Vec3(-1, 0, 0), 1, 2000, 0);
  EXPECT_NEAR(Jet.Speed, 32.2, 0.1);
  EXPECT_EQ(Jet.velocityAt(Vec3(1, 0, 0)), Vec3(0));
  EXPECT_LT(Jet.velocityAt(Vec3(-2, 0, 0)).x,
            Jet.velocityAt(Vec3(-20, 0, 0)).x);
  EXPECT_LT(Jet.velocityAt(Vec3(-20, 0, 0)).x, -1);
  EXPECT_GT(Jet.velocityAt(Vec3(-20, 15, 0)).x, -0.01);
}

Vec3 blow(SoftTree &Tree, double Speed, double Seconds, double By = Step,
          double Stiffness = 1) {
  for (long I = std::lround(Seconds / By); I > 0; --I)
    Tree.advance({Vec3(Speed, 0, 0), {}}, Stiffness, By);
  return Tree.shape()[SoftTree::Top] - Tree.rest()[SoftTree::Top];
}

TEST(SoftTree, BendsDownwindAndSpringsBack) {
  SoftTree Tree({});
  EXPECT_LT(glm::length(blow(Tree, 0, 1)), 1e-9);
  EXPECT_NEAR(blow(Tree, 10, 10).x, 1, 0.3);
  EXPECT_LT(blow(Tree, 0, 1.2).x, -0.1) << "it should swing past upright";
  EXPECT_LT(glm::length(blow(Tree, 0, 15)), 1e-3);
}

TEST(SoftTree, KeepsItsLimbsAndItsFootInAGale) {
  SoftTree Tree({});
  EXPECT_GT(blow(Tree, 30, 10).x, 3);
  EXPECT_EQ(Tree.shape()[SoftTree::Base], Vec3(0));
  for (int Tip = SoftTree::Base + 1; Tip < SoftTree::Particles; ++Tip) {
    auto Length = [&](const SoftTree::Shape &Shape) {
      return glm::distance(Shape[Tip], Shape[SoftTree::Parent[Tip]]);
    };
    EXPECT_NEAR(Length(Tree.shape()) / Length(Tree.rest()), 1, 0.01);
  }
}

TEST(SoftTree, BendFollowsStiffnessAndNotTheStep) {
  auto Bend = [](double By, double Stiffness) {
    SoftTree Tree({});
    return blow(Tree, 10, 10, By, Stiffness).x;
  };
  double Usual = Bend(Step, 1);
  EXPECT_NEAR(Bend(0.05, 1) / Usual, 1, 0.05);
  EXPECT_NEAR(Bend(0.002, 1) / Usual, 1, 0.1);
  EXPECT_NEAR(Bend(Step, 4) / Usual, 0.25, 0.03);
}

std::vector<TreeSite> rowOfTrees() {
  std::vector<TreeSite> Sites;
  for (int X = -50; X <= 50; ++X)
    Sites.push_back({Vec3(10 * X, 0, 0)});
  return Sites;
}

TEST(Grove, SimulatesOnlyTreesNearTheViewer) {
  Grove Trees(rowOfTrees(), 25, 1);
  Air Windy{Vec3(10, 0, 0), {}};
  for (int I = 0; I < 200; ++I)
    Trees.advance(Vec3(0), Windy, Step);
  EXPECT_EQ(Trees.awakeTrees(), (std::vector<std::size_t>{48, 49, 50, 51, 52}));
  EXPECT_GT(Trees.bendOf(52), 0.5);
  EXPECT_EQ(Trees.bendOf(53), 0);
  for (int I = 0; I < 101; ++I)
    Trees.advance(std::nullopt, Windy, Step);
  EXPECT_EQ(Trees.awakeCount(), 0u);
}

TEST(Grove, WakesAndSleepsWithoutAJumpWhenTheViewerJumps) {
  Grove Trees(rowOfTrees(), 25, 1);
  SoftTree::Shape Before = Trees.shapeOf(50);
  double MostBent = 0;
  // Away for good, then away and back in the middle of a fade.
  for (int Stay : {300, 150, 300, 40, 100, 150}) {
    bool Near = Stay == 300 || Stay == 100;
    for (int I = 0; I < Stay; ++I) {
      Trees.advance(Vec3(Near ? 0 : 400, 0, 0), {Vec3(10, 0, 0), {}}, Step);
      SoftTree::Shape Now = Trees.shapeOf(50);
      for (int P = 0; P < SoftTree::Particles; ++P)
        ASSERT_LT(glm::distance(Now[P], Before[P]), 0.04);
      Before = Now;
      MostBent = std::max(MostBent, Trees.bendOf(50));
    }
  }
  EXPECT_GT(MostBent, 0.8);
  EXPECT_EQ(Trees.bendOf(50), 0);
}

} // namespace
} // namespace engine
