//===- Account.h - Putting a fault into words -----------------------------===//

#ifndef ODR_TIDY_ANALYSIS_ACCOUNT_H
#define ODR_TIDY_ANALYSIS_ACCOUNT_H

#include "analysis/Difference.h"
#include "analysis/Investigation.h"

namespace odr {

/// What the wording of every check has in common: the two units to quote, the
/// entity to name, the class that holds it, and who saw what.
class Account {
public:
  Account(Investigation &I, const Fault &F);

  /// Whether the user wrote the template, an argument or a holder.
  bool concernsUser() const;

  /// "'X' comes from the primary template in a.cpp but from ... in b.cpp", or
  /// whatever else is the first difference in Entity.
  std::string contrast(Key Entity) const;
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

  /// Adds who saw what, and returns the finding.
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
  std::string contrastParts(Side A, Side B, Mismatch<Part> Parts) const;
  /// The base or field by which the first holder holds the subject, or null.
  const Part *heldAs() const;
  void addViews();
  void addRemoteHolders();
  View viewOf(const UnitFacts &Unit) const;

  Investigation &I;
  /// The classes whose layouts differ as a result, the one to name first.
  std::vector<Key> Holders;
  /// The file of the cause.
  const SourceFile *CauseFile = nullptr;
};

/// "the primary template", "a partial specialization" and the like.
std::string describeOrigin(const UnitFacts &Unit, const Definition &D);
TypeLayout layoutOf(const UnitFacts &Unit, const Definition &D);

// One for each check, in the file of its name. Each returns nothing if the
// fault is none of the user's concern.
std::optional<Finding> describeMissingSpecialization(Account &A);
std::optional<Finding> describeLateSpecialization(Account &A);
std::optional<Finding> describeUnstableSpecialization(Account &A);
std::optional<Finding> describeConflictingDefinition(Account &A);
Finding describeFragileSpecialization(Investigation &I, const Fault &F);

/// Says where a unit got a macro, or that it has none.
void noteMacro(Account &A, const UnitFacts &Unit, llvm::StringRef Name,
               const Macro *State, Location Otherwise);

} // namespace odr

#endif
