//===- Views.cpp - Who saw what -------------------------------------------===//

#include "analysis/Account.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

TypeLayout layoutOf(const UnitFacts &Unit, const Definition &D) {
  TypeLayout Layout = {Unit.Terms.print(D.Name), D.Size, D.Alignment, {}};
  for (const Part &P : D.Parts)
    if (P.Kind <= Part::Role::BitField)
      Layout.Fields.push_back({Unit.Terms.print(P.Name ? P.Name : P.Value),
                               Unit.Terms.print(P.Value), P.OffsetInBits,
                               P.SizeInBits, !P.Name});
  return Layout;
}

View Account::viewOf(const UnitFacts &Unit) const {
  const Definition *Seen = Unit.definition(Subject);
  const Definition &D = Seen ? *Seen : *Unit.definition(F.Entity);
  View V = {{Unit.Id}, describeOrigin(Unit, D), Unit.place(D.Where), {}, false,
            {}};
  if (D.has(Definition::LaidOut))
    V.Layouts.push_back(layoutOf(Unit, D));
  for (Key Holder : Holders)
    if (const Definition *Class = Unit.definition(Holder))
      V.Layouts.push_back(layoutOf(Unit, *Class));

  Location Reached = D.UsedAt ? D.UsedAt : D.Where;
  for (FileId Id = 1; CauseFile && Id < Unit.Files.size(); ++Id)
    if (isSameFile(Unit.Files[Id], *CauseFile)) {
      V.SeesCause = Unit.Id != At->Id;
      Reached = {Id, 1, 1};
    }
  V.Includes = Unit.includesOf(Reached);
  return V;
}

void Account::addViews() {
  std::vector<uint64_t> Meanings = {digest(*At, *Root)};
  Result.Views.push_back(viewOf(*At));
  if (OtherRoot) {
    Meanings.push_back(digest(*Other, *OtherRoot));
    Result.Views.push_back(viewOf(*Other));
  }

  constexpr size_t MostViews = 6;
  for (const Variant &V : I.Claims.Entities.find(F.Entity)->second) {
    V.Units.forEach([&](UnitId Unit) {
      if (!I.Links.of(Unit).anyCommon(F.In))
        return;
      size_t Number = find(Meanings, V.Meaning) - Meanings.begin();
      if (Number == Meanings.size() && Number < MostViews && OtherRoot) {
        I.Consulted.insert(Unit);
        Meanings.push_back(V.Meaning);
        Result.Views.push_back(viewOf(*I.Units.load(Unit)));
      } else if (Number < Meanings.size() &&
                 Result.Views[Number].Units.front() != Unit) {
        Result.Views[Number].Units.push_back(Unit);
      }
    });
  }
  for (View &V : Result.Views)
    std::sort(V.Units.begin() + 1, V.Units.end());
}

/// Adds the user's classes that differ between other units of the same views.
void Account::addRemoteHolders() {
  DenseSet<Key> Listed(Holders.begin(), Holders.end());
  Listed.insert(Subject);
  Listed.insert(F.Entity);
  for (const Symptom &S : F.Symptoms) {
    if (Listed.contains(S.Entity) ||
        !is_contained(Result.Views[0].Units, S.At) ||
        !is_contained(Result.Views[1].Units, S.Other))
      continue;
    Facts X = I.Units.load(S.At), Y = I.Units.load(S.Other);
    Side A = {*X, *X->definition(S.Entity)}, B = {*Y, *Y->definition(S.Entity)};
    if (A.Def.From != Origin::Written || A.Def.Kind != EntityKind::Class ||
        !layoutsDiffer(A, B))
      continue;
    Listed.insert(S.Entity);
    I.Consulted.insert({S.At, S.Other});
    Result.Views[0].Layouts.push_back(layoutOf(*X, A.Def));
    Result.Views[1].Layouts.push_back(layoutOf(*Y, B.Def));
  }
}

Finding Account::finish(std::string Message) {
  Result.Message = std::move(Message);
  addViews();
  if (OtherRoot)
    addRemoteHolders();
  // The message has named two units; a list is news only if there are more.
  size_t Count = 0;
  for (const View &V : Result.Views)
    Count += V.Units.size();
  if (Count <= (OtherRoot ? 2U : 1U))
    return std::move(Result);

  constexpr size_t MostListed = 5;
  for (const View &V : Result.Views) {
    std::string List;
    for (UnitId Unit : ArrayRef(V.Units).take_front(MostListed))
      List += (List.empty() ? "" : ", ") + I.Input.Units[Unit].Name;
    if (V.Units.size() > MostListed)
      List += " and " + utostr(V.Units.size() - MostListed) + " more";
    bool Shared = count_if(Result.Views, [&](const View &W) {
                    return W.Definition.Path == V.Definition.Path &&
                           W.Definition.Line == V.Definition.Line;
                  }) > 1;
    Result.Notes.push_back(
        {V.Definition ? V.Definition : Result.Where,
         (Shared ? "one reading of this is shared by " : "this is used by ") +
             List});
  }
  return std::move(Result);
}

} // namespace odr
