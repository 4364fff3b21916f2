// Chooses and lays out the charts of a flight.
#include "demo/Reports.h"

#include "demo/Chart.h"
#include "physics/Grove.h"

#include <algorithm>
#include <cmath>

namespace engine {
namespace {

constexpr const char *Blue = "#1f66b0", *Orange = "#d9620f", *Green = "#1d7a3a",
                     *Grey = "#b8c2b8";

template <class Function> Line lineOf(const Flight &Flown, Function PointOf) {
  Line Points;
  for (const Sample &Taken : Flown.samples())
    Points.push_back(PointOf(Taken));
  return Points;
}

template <class Function>
Chart history(const Flight &Flown, const char *Title, const char *Label,
              double LeastSpan, Function ValueOf) {
  Chart Result(Title, "time (s)", Label);
  Result.LeastSpan = LeastSpan;
  Result.add({lineOf(Flown,
                     [&](const Sample &S) {
                       return Point{S.Time, static_cast<double>(ValueOf(S))};
                     })},
             Blue, 2);
  return Result;
}

Chart emptyMap(const char *Title) {
  Chart Map(Title, "x (m)", "y (m)");
  Map.KeepsShape = true;
  return Map;
}

void addPath(Chart &Map, const Flight &Flown) {
  if (!Flown.hasAircraft())
    return;
  Line Path = lineOf(
      Flown, [](const Sample &S) { return Point{S.Position.x, S.Position.y}; });
  Map.add({Path}, Blue, 2, "path");
  Map.add({{Path.back()}}, Orange, 8, "end");
}

std::string drawFlight(const Flight &Flown) {
  Chart Map = emptyMap("Path from above");
  addPath(Map, Flown);
  return Map.draw({0, 36, 480, 510}) +
         history(Flown, "Altitude", "altitude (m)", 20,
                 [](const Sample &S) { return S.Position.z; })
             .draw({480, 36, 480, 170}) +
         history(Flown, "Airspeed", "airspeed (m/s)", 10,
                 [](const Sample &S) { return S.Airspeed; })
             .draw({480, 206, 480, 170}) +
         history(Flown, "Heading", "heading (degrees)", 20,
                 [](const Sample &S) { return S.Angles.Heading; })
             .draw({480, 376, 480, 170});
}

Chart forestMap(const Flight &Flown, const Grove &Trees) {
  std::vector<std::size_t> AwakeTrees = Trees.awakeTrees();
  std::vector<Line> Asleep, Awake;
  for (std::size_t Tree = 0; Tree < Trees.sites().size(); ++Tree) {
    const Vec3 &Base = Trees.sites()[Tree].Base;
    bool IsAwake =
        std::binary_search(AwakeTrees.begin(), AwakeTrees.end(), Tree);
    (IsAwake ? Awake : Asleep).push_back({{Base.x, Base.y}});
  }
  Chart Map = emptyMap("Forest from above, at the end");
  Map.add(std::move(Asleep), Grey, 3, "asleep");
  Map.add(std::move(Awake), Green, 4, "awake");
  addPath(Map, Flown);
  return Map;
}

void addLimbs(std::vector<Line> &Limbs, const SoftTree::Shape &Shape) {
  for (int Tip = SoftTree::Base + 1; Tip < SoftTree::Particles; ++Tip) {
    const Vec3 &Joint = Shape[SoftTree::Parent[Tip]];
    Limbs.push_back({{Joint.x, Joint.z}, {Shape[Tip].x, Shape[Tip].z}});
  }
}

/// One row of the awake trees, through the most bent, so that few overlap.
Chart forestSide(const Flight &Flown, const Grove &Trees) {
  constexpr double HalfWidth = 4;
  std::vector<std::size_t> Awake = Trees.awakeTrees();
  auto MostBent =
      std::max_element(Awake.begin(), Awake.end(), [&](auto A, auto B) {
        return Trees.bendOf(A) < Trees.bendOf(B);
      });
  std::vector<Line> AtRest, Bent;
  for (std::size_t Tree : Awake) {
    const TreeSite &Site = Trees.sites()[Tree];
    if (std::abs(Site.Base.y - Trees.sites()[*MostBent].Base.y) > HalfWidth)
      continue;
    addLimbs(AtRest, SoftTree::restShape(Site));
    addLimbs(Bent, Trees.shapeOf(Tree));
  }
  Chart Side("A row of awake trees, at the end", "x (m)", "height (m)");
  Side.KeepsShape = true;
  Side.add(std::move(AtRest), Grey, 2, "at rest");
  Side.add(std::move(Bent), Green, 2, "bent");
  if (Flown.hasAircraft()) {
    const Vec3 &End = Flown.samples().back().Position;
    Side.add({{{End.x, End.z}}}, Orange, 8, "aircraft");
  }
  return Side;
}

std::string drawForest(const Flight &Flown, const Grove &Trees) {
  return forestMap(Flown, Trees).draw({0, 36, 960, 240}) +
         forestSide(Flown, Trees).draw({0, 276, 960, 220}) +
         history(Flown, "Greatest bend", "bend (m)", 0.1,
                 [](const Sample &S) { return S.TreeBend; })
             .draw({0, 496, 480, 170}) +
         history(Flown, "Trees simulated", "trees", 10, [](const Sample &S) {
           return S.AwakeTrees;
         }).draw({480, 496, 480, 170});
}

} // namespace

std::string plotSvg(const Flight &Flown, const std::string &Title) {
  if (const Grove *Trees = Flown.trees())
    return svgPage(Title, 960, 672, drawForest(Flown, *Trees));
  return svgPage(Title, 960, 552, drawFlight(Flown));
}

} // namespace engine
