//===- Comparison.cpp - From a difference between two units to its causes -===//
//
// The compiler does the same for both units up to the first answer that
// differs. So the cause of a difference is among what both units consulted, and
// an entity that differs while nothing below it does is a root.
//
//===----------------------------------------------------------------------===//

#include "analysis/Comparison.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace odr {

using Status = Diagnosis::Status;

const Diagnosis &Comparison::diagnosis(Key Entity) {
  auto [Entry, New] = Diagnoses.try_emplace(Entity);
  if (!New)
    return Entry->second;
  const Definition *X = A->definition(Entity), *Y = B->definition(Entity);
  if (X && Y && digest(*A, *X) != digest(*B, *Y) &&
      (InOneImage || !areHiddenNamesakes(*A, X->Name, *B)))
    Entry->second = diagnose({*A, *X}, {*B, *Y});
  // Each shared library keeps its own copy of a hidden definition, and may mean
  // that copy to use the library's own static function.
  if (Entry->second.Root.Borrowed && !InOneImage &&
      X->Kind == EntityKind::Function &&
      (X->Flags | Y->Flags) & Definition::Hidden)
    Entry->second = {};
  return Entry->second;
}

/// Edges are terms of the first unit.
void Comparison::addEdges(TermId From, bool Widely, bool GatesOnly,
                          SmallVectorImpl<TermId> &Out) const {
  auto Find = [K = A->key(From)](const UnitFacts &Unit) {
    const Definition *D = Unit.definition(K);
    return D ? D : Unit.borrowed(K);
  };
  const Definition *X = Find(*A), *Y = Find(*B);
  bool Recorded = X && Y && !((X->Flags | Y->Flags) & Definition::OriginOnly);
  // What is not recorded, such as std::optional<T>, depends on its arguments.
  if (!Recorded || Widely)
    append_range(Out, A->Terms[From].Operands);
  if (!X || !Y)
    return;
  Out.push_back(A->Terms.scopeOf(From));
  Out.push_back(X->Template);
  Out.push_back(X->Pattern);

  SmallDenseSet<Key, 16> Theirs;
  for (const Dependency &Edge : Y->Dependencies)
    Theirs.insert(B->key(Edge.On));
  for (const Binding &Name : Y->Bindings)
    Theirs.insert(B->key(Name.Name));
  for (const Dependency &Edge : X->Dependencies)
    if (Widely ||
        (Theirs.contains(A->key(Edge.On)) && (Edge.Gate || !GatesOnly)))
      Out.push_back(Edge.On);
  for (const Binding &Name : X->Bindings)
    if (Widely || (Theirs.contains(A->key(Name.Name)) && !GatesOnly))
      Out.push_back(Name.Name);
}

Comparison::ReachedList Comparison::search(Key Entity, bool Widely) {
  const Diagnosis &Own = diagnosis(Entity);
  const Definition &Start = *A->definition(Entity);
  // A detector with a reason of its own to differ is not explained by a
  // difference inside the class that it examines.
  bool SkipClasses =
      Own.Root.Kind == Check::UnstableSpecialization && Own.hasEvidence() &&
      (Own.ChosenDifferently || Start.Kind != EntityKind::Class ||
       !layoutsDiffer({*A, Start}, {*B, *B->definition(Entity)}));

  ReachedList Result;
  DenseSet<Key> Seen = {0, Entity};
  SmallVector<TermId, 16> Level, Next;
  addEdges(Start.Name, Widely, Own.ChosenDifferently, Level);
  for (unsigned Distance = 1; !Level.empty(); ++Distance) {
    for (TermId Id : Level) {
      Key K = A->key(Id);
      if (!Seen.insert(K).second)
        continue;
      const Definition *D = A->definition(K);
      bool PlainClass =
          D && D->Kind == EntityKind::Class && D->From == Origin::Written;
      if (PlainClass && SkipClasses)
        continue;
      const Diagnosis &Theirs = diagnosis(K);
      if (Theirs.differs())
        Result.push_back({K, Distance});
      if (Theirs.differs() || !PlainClass)
        addEdges(Id, /*Widely=*/false, Theirs.ChosenDifferently, Next);
    }
    Level = std::exchange(Next, {});
  }
  return Result;
}

/// Sema leaves no trace when it finds a variable template or a concept in its
/// caches, nor of what overload resolution in an ordinary function consults.
/// Such a dependency is recognized by an argument in common.
Comparison::ReachedList Comparison::guess(Key Entity) {
  const Definition &Start = *A->definition(Entity);
  const Diagnosis &Own = diagnosis(Entity);
  bool Calls = Start.Kind == EntityKind::Function;
  if (!Calls && !Own.ChosenDifferently)
    return {};

  DenseSet<Key> Arguments;
  auto AddArguments = [&](TermId Id) {
    if (Term T = A->Terms[Id]; T.Kind == TermKind::Specialization)
      for (TermId Argument : T.Operands.drop_front())
        if (A->Terms[Argument].Kind != TermKind::Defaulted)
          Arguments.insert(A->key(Argument));
  };
  AddArguments(Start.Name);
  if (Calls)
    for (const Binding &Call : Start.Bindings)
      AddArguments(Call.Name);

  ReachedList Result;
  for (const Definition &D : A->Definitions) {
    Term T = A->Terms[D.Name];
    bool Traceless = D.Kind == EntityKind::Variable ||
                     D.Kind == EntityKind::Concept ||
                     (Calls && Start.From != Origin::Instantiated);
    if (&D == &Start || !Traceless || D.Kind == EntityKind::Function ||
        T.Kind != TermKind::Specialization ||
        none_of(T.Operands.drop_front(),
                [&](TermId Id) { return Arguments.contains(A->key(Id)); }))
      continue;
    const Diagnosis &Theirs = diagnosis(A->key(D.Name));
    if (Theirs.differs() &&
        (!Own.hasEvidence() || Calls || Theirs.State == Status::IsRoot ||
         Theirs.Root.sharesCulprit(Own.Root)))
      Result.push_back({A->key(D.Name), 1});
  }
  return Result;
}

/// The same tokens under the same flags can differ only because something else
/// does. Constant evaluation and default arguments leave no edge to say what.
Comparison::ReachedList Comparison::otherRoots() {
  ReachedList Result;
  for (const Definition &D : A->Definitions)
    if (const Diagnosis &Theirs = diagnosis(A->key(D.Name));
        Theirs.State == Status::IsRoot ||
        (Theirs.differs() && Theirs.hasEvidence()))
      Result.push_back({A->key(D.Name), 1});
  if (Result.size() > 1)
    for (Reached &R : Result)
      R.Distance = Untraced;
  return Result;
}

const Comparison::ReachedList &Comparison::below(Key Entity) {
  if (auto Known = Below.find(Entity); Known != Below.end())
    return Known->second;
  const Diagnosis &Own = diagnosis(Entity);
  ReachedList Result = search(Entity, /*Widely=*/false);
  if (Result.empty() && Own.State == Status::Differs) {
    if (!Own.hasEvidence())
      Result = search(Entity, /*Widely=*/true);
    if (Result.empty())
      Result = guess(Entity);
    if (Result.empty() && Own.Root.Kind == Check::ConflictingDefinition &&
        Own.Root.Why == Cause::Reason::Unknown)
      Result = otherRoots();
  }
  return Below[Entity] = std::move(Result);
}

/// A library's template that differs for no reason in the user's code is the
/// library's affair, until it changes a class of the user's.
bool Comparison::isReportable(Key Entity) {
  const Diagnosis &Own = diagnosis(Entity);
  return Own.State == Status::IsRoot ||
         (Own.hasEvidence() &&
          Own.Root.Kind == Check::UnstableSpecialization) ||
         A->inUserCode(A->definition(Entity)->Where) ||
         B->inUserCode(B->definition(Entity)->Where);
}

/// Whether Lower, which is below Upper, accounts for the difference in Upper.
bool Comparison::explains(Key Lower, Key Upper) {
  const Diagnosis &Low = diagnosis(Lower), &High = diagnosis(Upper);
  if (!isReportable(Lower))
    return false;
  if (High.State == Status::IsRoot) {
    // Two templates of one name each have their own specializations.
    if (High.Root.Kind != Check::ConflictingDefinition)
      return Low.Root.Kind == Check::ConflictingDefinition &&
             Lower == A->key(A->definition(Upper)->Template);
    if (!Low.Root.sharesCulprit(High.Root) ||
        (High.Root.Why == Cause::Reason::Text &&
         A->definition(Upper)->Kind == EntityKind::Class))
      return false;
  }
  if (none_of(below(Lower), [&](Reached R) { return R.Entity == Upper; }))
    return true;
  // Each depends on the other, as a class and a member Link<Class> do.
  auto Rank = [&](Key K, const Diagnosis &D) {
    return std::tuple(D.State == Status::IsRoot, D.ChosenDifferently,
                      D.hasEvidence(),
                      A->definition(K)->Kind == EntityKind::Class, K);
  };
  return Rank(Lower, Low) > Rank(Upper, High);
}

bool Comparison::isRoot(Key Entity) {
  return isReportable(Entity) && none_of(below(Entity), [&](Reached R) {
           return explains(R.Entity, Entity);
         });
}

SmallVector<Comparison::Found, 1> Comparison::causes(Key Entity) {
  if (!diagnosis(Entity).differs())
    return {};
  SmallVector<Found, 1> Result;
  // A search stops at what it can trace; from there, a guess may lead on.
  SmallVector<Reached> Pending = {{Entity, 0}};
  DenseSet<Key> Seen = {Entity};
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    Reached Here = Pending[Next];
    if (isRoot(Here.Entity))
      Result.push_back({diagnosis(Here.Entity).Root, Here.Distance});
    for (Reached R : below(Here.Entity))
      if (Seen.insert(R.Entity).second)
        Pending.push_back({R.Entity, Here.Distance + R.Distance});
  }
  // A difference is never dropped for want of a root to pin it on.
  if (Result.empty() && isReportable(Entity))
    Result.push_back({diagnosis(Entity).Root, 0});
  return Result;
}

} // namespace odr
