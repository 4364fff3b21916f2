// One tree as a position-based soft body.
#ifndef ENGINE_PHYSICS_SOFTTREE_H
#define ENGINE_PHYSICS_SOFTTREE_H

#include "physics/Air.h"

#include <array>

namespace engine {

/// Where a tree stands. This is all that is kept of a sleeping tree.
struct TreeSite {
  Vec3 Base{0};
  double Height = 10;
  double Twist = 0; ///< Of the branches about the trunk, in radians.
};

class SoftTree {
public:
  /// Particles 0 and 1 are fixed: one under the ground, one at the base. The
  /// trunk continues to Top, and the rest are the tips of branches.
  static constexpr int Base = 1, Top = 5, Particles = 12;
  static constexpr std::array<int, Particles> Parent = {0, 0, 1, 2, 3, 4,
                                                        2, 2, 3, 3, 4, 4};
  using Shape = std::array<Vec3, Particles>;

  static Shape restShape(const TreeSite &Site);

  explicit SoftTree(const TreeSite &Site);

  /// \p Stiffness is relative: at 1, a steady 10 m/s moves the top about a
  /// metre.
  void advance(const Air &Around, double Stiffness, double Step);

  const Shape &rest() const { return Rest; }
  const Shape &shape() const { return Position; }

private:
  void substep(const Shape &Flow, double Spring, double Step);
  void keepAngle(int Tip, double Compliance);
  void keepLength(int Tip);

  Shape Rest;
  Shape Position;
  Shape Velocity;
  std::array<double, Particles> Length; ///< To the parent, at rest.
};

} // namespace engine

#endif
