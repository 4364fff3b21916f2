//===- FixPlan.h - The edits worth trying for one finding -----------------===//

#ifndef ODR_TIDY_FIX_FIXPLAN_H
#define ODR_TIDY_FIX_FIXPLAN_H

#include "fix/Workspace.h"

namespace odr {

struct Attempt {
  std::vector<Edit> Edits;
  /// Such as: including "counted_ref.h" in 'scene.h'
  std::string Summary;
};

struct FixPlan {
  /// The best first.
  std::vector<Attempt> Attempts;
  /// Why there are no attempts.
  std::string Obstacle;
  /// What to do by hand if no attempt works.
  Note Alternative;
};

FixPlan planFix(Workspace &W, const Finding &F);

} // namespace odr

#endif
