//===- FindingBuilder.h - Putting a fault into words ----------------------===//

#ifndef ODR_TIDY_ANALYSIS_FINDINGBUILDER_H
#define ODR_TIDY_ANALYSIS_FINDINGBUILDER_H

#include "analysis/AnalysisContext.h"
#include "analysis/Phrases.h"

namespace odr {

/// What the wording of every check has in common: the two units to quote, the
/// entity to name, the class that holds it, and who saw what.
class FindingBuilder {
public:
  FindingBuilder(AnalysisContext &Context, const Fault &F);

  /// Whether the user wrote the template, an argument or a holder.
  bool concernsUser() const;

  /// "'X' comes from the primary template in a.cpp but from ... in b.cpp", or
  /// whatever else is the first difference in Entity.
  std::string contrast(Key Entity) const {
    return odr::contrast(first(Entity), second(Entity));
  }
  /// ", so 'Holder' is 16 bytes in one and 24 in the other", or nothing.
  std::string consequence() const;
  /// "; 'Ref<X>' depends on it" when the units do not show what became of that.
  std::string dependent() const;

  void note(const UnitFacts &Unit, Location Where, std::string Message);
  /// Walks from the subject down to the root, if they are not one.
  void noteRoot();
  void noteLayout();

  /// Sets the finding's cause, which only Other or only At may know of.
  void blame(const UnitFacts &Unit, Location Where);
  /// Proposes to include the file of the cause wherever the root is used.
  void proposeInclude();
  /// The place where the unit at fault lays out or first uses the root.
  Location use() const;

  /// Adds who saw what, and returns the finding. If that has no culprit, its
  /// message goes on to say so.
  Finding finish(std::string Message);

  const Fault &F;
  Facts At;
  /// Null for a fault within one unit.
  Facts Other;
  /// The root in each. The other unit has none if the fault is latent.
  const Definition *Root = nullptr, *OtherRoot = nullptr;
  /// The outermost specialization that is chosen differently, or else the root.
  Key Subject;
  Finding Result;

private:
  void chooseUnits();
  void chooseSubjectAndHolders();
  Side first(Key Entity) const { return {*At, *At->definition(Entity)}; }
  Side second(Key Entity) const { return {*Other, *Other->definition(Entity)}; }
  /// The base or field by which the first holder holds the subject, or null.
  const Part *heldAs() const;
  void describeEffect();
  void noteViews();
  void addViews();
  void addRemoteHolders();
  View viewOf(const UnitFacts &Unit) const;

  AnalysisContext &Context;
  /// The classes whose layouts differ as a result, the one to name first.
  std::vector<Key> Holders;
  /// The file of the cause.
  const SourceFile *CauseFile = nullptr;
};

/// A finding with all that follows from the fault alone. At and Other are the
/// units that its message will quote.
Finding startFinding(AnalysisContext &Context, const Fault &F,
                     const UnitFacts &At, const UnitFacts *Other);

} // namespace odr

#endif
