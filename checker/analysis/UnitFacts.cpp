//===- UnitFacts.cpp - A summary, ready to be looked things up in ---------===//

#include "analysis/UnitFacts.h"
#include "summary/Encoding.h"

using namespace llvm;

namespace odr {

UnitFacts::UnitFacts(Summary S, UnitId Id, StringRef Name)
    : Summary(std::move(S)), Id(Id), Name(Name) {
  DefinitionOf.reserve(Definitions.size());
  for (const Definition &D : Definitions)
    DefinitionOf.try_emplace(key(D.Name), &D);
  for (const Definition &D : InternalCode)
    InternalCodeOf.try_emplace(key(D.Name), &D);
  for (const Specialization &X : Specializations)
    SpecializationOf.try_emplace(key(X.Name), &X);
  for (const Revision &R : Revisions)
    RevisionOf.try_emplace(key(R.Name), &R);
}

Place UnitFacts::place(Location L) const {
  if (!L)
    return {};
  return {Files[L.File].Path, L.Line, L.Column, Files[L.File].System};
}

bool UnitFacts::namesUserCode(TermId T) const {
  return Terms.anyWithin(T, [&](TermId Inner) {
    const Definition *D = definition(key(Inner));
    return D && inUserCode(D->Where);
  });
}

bool UnitFacts::reads(const SourceFile &File) const {
  return any_of(drop_begin(Files),
                [&](const SourceFile &F) { return isSameFile(F, File); });
}

std::vector<Place> UnitFacts::includesOf(Location L) const {
  std::vector<Place> Chain;
  while (L && (L = Files[L.File].IncludedFrom))
    Chain.push_back(place(L));
  std::reverse(Chain.begin(), Chain.end());
  return Chain;
}

Expected<Summary> UnitCache::read(UnitId Unit) const {
  Expected<Summary> S = decode(Input.Units[Unit].Bytes);
  if (!S)
    return createStringError(Input.Units[Unit].Name + ": " +
                             toString(S.takeError()));
  if (Input.IsThirdParty)
    for (SourceFile &File : drop_begin(S->Files))
      File.System = File.System || Input.IsThirdParty(File.Path);
  return S;
}

Facts UnitCache::load(UnitId Unit) {
  assert(!Input.Units[Unit].Bytes.empty() && "the unit has no summary");
  constexpr size_t Capacity = 64;
  auto Known = find_if(Recent, [&](const Facts &F) { return F->Id == Unit; });
  if (Known != Recent.end()) {
    Recent.splice(Recent.begin(), Recent, Known);
  } else {
    Recent.push_front(std::make_shared<UnitFacts>(cantFail(read(Unit)), Unit,
                                                  Input.Units[Unit].Name));
    if (Recent.size() > Capacity)
      Recent.pop_back();
  }
  return Recent.front();
}

} // namespace odr
