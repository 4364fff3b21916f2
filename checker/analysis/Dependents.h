//===- Dependents.h - What depends on a definition, within one unit -------===//

#ifndef ODR_TIDY_ANALYSIS_DEPENDENTS_H
#define ODR_TIDY_ANALYSIS_DEPENDENTS_H

#include "analysis/UnitFacts.h"

namespace odr {

class Dependents {
public:
  explicit Dependents(const UnitFacts &Unit);

  /// The instantiations whose choice of a partial specialization rests on Root,
  /// innermost first.
  std::vector<const Definition *> gatedBy(const Definition &Root) const;

  /// The first definition that uses Root directly, or null.
  const Definition *firstUser(const Definition &Root) const;

private:
  struct User {
    const Definition *Def;
    bool Gate;
  };
  llvm::ArrayRef<User> usersOf(Key Entity) const;

  const UnitFacts &Unit;
  llvm::DenseMap<Key, llvm::SmallVector<User, 2>> Users;
};

} // namespace odr

#endif
