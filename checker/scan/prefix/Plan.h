//===- Plan.h - Which units share which prefixes --------------------------===//
//
// A plan is a tree. Each inner node parses a little more of what all the units
// below it have in common, and each leaf parses the rest of one unit.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_SCAN_PREFIX_PLAN_H
#define ODR_TIDY_SCAN_PREFIX_PLAN_H

#include "scan/prefix/Survey.h"
#include "support/Workers.h"
#include "llvm/ADT/StringSet.h"

namespace odr {

struct Step {
  enum class Action : uint8_t {
    /// Takes on the directory, include folders and macros of the node's task.
    Configure,
    /// Includes standard headers that the units would include later.
    Hoist,
    /// Includes what -include names.
    Force,
    /// Includes the header that the units really include next.
    Include,
    /// Parses the source of the node's task.
    Source,
  };

  Action Kind;
  /// The directives, for Hoist and Include.
  std::string Text = {};
};

struct PlanNode {
  /// One of the tasks below it. At a leaf, the task.
  size_t Task = 0;
  /// Empty for a leaf that is a root: a plain parse.
  std::vector<Step> Steps;
  bool IsLeaf = false;
};

struct Plan {
  /// In the order to start them, longest first.
  std::vector<PlanNode> Nodes;
  std::vector<JobId> Parents;
  /// The macros of the command line that a root must have from the start.
  llvm::StringSet<> LibraryMacros;
  /// The most steps between a root and a leaf.
  size_t LongestPath = 0;
};

/// The plan has one leaf for each survey.
Plan makePlan(llvm::ArrayRef<IncludeSurvey> Surveys);

} // namespace odr

#endif
