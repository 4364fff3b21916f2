// Many trees, of which only those near a viewer are simulated.
#ifndef ENGINE_PHYSICS_GROVE_H
#define ENGINE_PHYSICS_GROVE_H

#include "physics/SoftTree.h"

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace engine {

/// A step visits the grid cells around the viewer and the awake trees, so its
/// cost does not depend on the number that sleep.
class Grove {
public:
  /// Seconds over which a tree's bend fades in or out.
  static constexpr double FadeTime = 1;

  /// Trees wake when their base is within \p Radius of the viewer.
  Grove(std::vector<TreeSite> Sites, double Radius, double Stiffness);

  /// With no viewer, every tree falls asleep.
  void advance(const std::optional<Vec3> &Viewer, const Air &Around,
               double Step);

  const std::vector<TreeSite> &sites() const { return Sites; }
  std::size_t awakeCount() const { return Awake.size(); }
  /// Indices into sites(), in ascending order.
  std::vector<std::size_t> awakeTrees() const;

  /// The tree as it should be drawn. This changes continuously, even when the
  /// viewer jumps.
  SoftTree::Shape shapeOf(std::size_t Tree) const;
  /// How far the top of that shape is from rest.
  double bendOf(std::size_t Tree) const;

private:
  struct AwakeTree {
    explicit AwakeTree(const TreeSite &Site) : Body(Site) {}
    SoftTree Body;
    double Fade = 0; ///< From 0, drawn at rest, to 1, drawn as simulated.
  };
  using Cell = std::pair<double, double>;

  Cell cellOf(const Vec3 &Point) const;
  bool isNear(std::size_t Tree, const Vec3 &Viewer) const;
  void wakeAround(const Vec3 &Viewer);

  std::vector<TreeSite> Sites;
  double Radius;
  double Stiffness;
  std::map<Cell, std::vector<std::size_t>> Cells;
  std::map<std::size_t, AwakeTree> Awake;
};

} // namespace engine

#endif
