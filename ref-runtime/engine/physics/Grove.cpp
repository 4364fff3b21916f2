// Wakes trees near the viewer and fades out those left behind.
#include "physics/Grove.h"

#include <algorithm>
#include <cmath>

namespace engine {

Grove::Grove(std::vector<TreeSite> Planted, double Radius, double Stiffness)
    : Sites(std::move(Planted)), Radius(Radius), Stiffness(Stiffness) {
  for (std::size_t Tree = 0; Tree < Sites.size(); ++Tree)
    Cells[cellOf(Sites[Tree].Base)].push_back(Tree);
}

Grove::Cell Grove::cellOf(const Vec3 &Point) const {
  return {std::floor(Point.x / Radius), std::floor(Point.y / Radius)};
}

bool Grove::isNear(std::size_t Tree, const Vec3 &Viewer) const {
  return glm::distance(Sites[Tree].Base, Viewer) <= Radius;
}

void Grove::wakeAround(const Vec3 &Viewer) {
  Cell Centre = cellOf(Viewer);
  for (int X = -1; X <= 1; ++X)
    for (int Y = -1; Y <= 1; ++Y) {
      auto Found = Cells.find({Centre.first + X, Centre.second + Y});
      if (Found == Cells.end())
        continue;
      for (std::size_t Tree : Found->second)
        if (isNear(Tree, Viewer))
          Awake.try_emplace(Tree, Sites[Tree]);
    }
}

void Grove::advance(const std::optional<Vec3> &Viewer, const Air &Around,
                    double Step) {
  if (Viewer)
    wakeAround(*Viewer);
  for (auto It = Awake.begin(); It != Awake.end();) {
    AwakeTree &Tree = It->second;
    double Change = Viewer && isNear(It->first, *Viewer) ? Step : -Step;
    Tree.Fade = std::min(Tree.Fade + Change / FadeTime, 1.0);
    if (Tree.Fade <= 0) {
      It = Awake.erase(It);
      continue;
    }
    Tree.Body.advance(Around, Stiffness, Step);
    ++It;
  }
}

std::vector<std::size_t> Grove::awakeTrees() const {
  std::vector<std::size_t> Result;
  Result.reserve(Awake.size());
  for (const auto &Entry : Awake)
    Result.push_back(Entry.first);
  return Result;
}

SoftTree::Shape Grove::shapeOf(std::size_t Tree) const {
  auto Found = Awake.find(Tree);
  if (Found == Awake.end())
    return SoftTree::restShape(Sites[Tree]);
  const auto &[Body, Fade] = Found->second;
  double Weight = Fade * Fade * (3 - 2 * Fade);
  SoftTree::Shape Result = Body.rest();
  for (int I = 0; I < SoftTree::Particles; ++I)
    Result[I] += Weight * (Body.shape()[I] - Body.rest()[I]);
  return Result;
}

double Grove::bendOf(std::size_t Tree) const {
  const TreeSite &Site = Sites[Tree];
  return glm::distance(shapeOf(Tree)[SoftTree::Top],
                       Site.Base + Vec3(0, 0, Site.Height));
}

} // namespace engine
