//===- Dependents.cpp - What depends on a definition, within one unit -----===//

#include "analysis/Dependents.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace odr {

Dependents::Dependents(const UnitFacts &Unit) : Unit(Unit) {
  for (const Definition &D : Unit.Definitions) {
    for (const Dependency &Edge : D.Dependencies)
      Users[Unit.key(Edge.On)].push_back({&D, Edge.Gate});
    // Whatever depends on IsActor<Door> is after IsActor<Door>::value.
    if (D.Kind == EntityKind::Variable && D.From == Origin::Instantiated)
      if (const Definition *Trait =
              Unit.definition(Unit.key(Unit.Terms.scopeOf(D.Name))))
        Users[Unit.key(D.Name)].push_back({Trait, false});
  }
}

ArrayRef<Dependents::User> Dependents::usersOf(Key Entity) const {
  auto Known = Users.find(Entity);
  return Known == Users.end() ? ArrayRef<User>() : Known->second;
}

std::vector<const Definition *>
Dependents::gatedBy(const Definition &Root) const {
  SetVector<const Definition *> Reached, Gated;
  Reached.insert(&Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    for (const User &U : usersOf(Unit.key(Reached[Next]->Name))) {
      if (U.Gate && U.Def != &Root)
        Gated.insert(U.Def);
      // Follow empty classes too: Ref<T> depends on IsActor<T>, which depends
      // on IsComplete<T>.
      if (U.Def->From == Origin::Instantiated &&
          U.Def->Kind != EntityKind::Function && U.Def->Size <= 1)
        Reached.insert(U.Def);
    }
  }
  return {Gated.begin(), Gated.end()};
}

const Definition *Dependents::firstUser(const Definition &Root) const {
  ArrayRef<User> Direct = usersOf(Unit.key(Root.Name));
  return Direct.empty() ? nullptr : Direct.front().Def;
}

} // namespace odr
