//===- Explain.cpp - How each unit sees one entity ------------------------===//

#include "analysis/Phrases.h"
#include "analysis/ProgramSets.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace odr {

using Tokens = SmallVector<StringRef, 16>;

static Tokens tokenize(StringRef Text) {
  auto InWord = [](char C) { return isAlnum(C) || C == '_' || !isASCII(C); };
  Tokens Result;
  while (!(Text = Text.ltrim()).empty()) {
    size_t Length = Text.starts_with("::") ? 2 : Text.take_while(InWord).size();
    Result.push_back(Text.take_front(std::max<size_t>(Length, 1)));
    Text = Text.drop_front(Result.back().size());
  }
  return Result;
}

/// Whether Full reads as Wanted once some of its qualifiers are left out.
static bool abbreviates(ArrayRef<StringRef> Wanted, ArrayRef<StringRef> Full) {
  if (Full.size() > 2 && Full[1] == "::" && abbreviates(Wanted, Full.slice(2)))
    return true;
  if (Wanted.empty() || Full.empty())
    return Wanted.empty() && Full.empty();
  return Wanted[0] == Full[0] && abbreviates(Wanted.slice(1), Full.slice(1));
}

static bool isCalled(ArrayRef<StringRef> Wanted, const TermTable &Terms,
                     TermId Name) {
  return abbreviates(Wanted, tokenize(Terms.print(Name))) ||
         abbreviates(Wanted, tokenize(Terms.abbreviate(Name))) ||
         abbreviates(Wanted, tokenize(Terms.print(Name, /*InFull=*/true)));
}

Expected<std::vector<Explanation>> explain(const AnalysisInput &Input,
                                           StringRef Name) {
  Name = Name.trim();
  Name.consume_front("::");
  const Tokens Wanted = tokenize(Name);
  UnitCache Units(Input);
  ProgramSets Links(Input.Graph, Input.Units.size(), {});
  MapVector<Key, std::pair<Explanation, std::vector<uint64_t>>> Found;

  for (UnitId Id = 0; Id < Input.Units.size(); ++Id) {
    if (Input.Units[Id].Bytes.empty() || Links.of(Id).none())
      continue;
    Expected<Summary> S = Units.read(Id);
    if (!S)
      return S.takeError();
    const UnitFacts Unit(std::move(*S), Id, Input.Units[Id].Name);
    for (const Definition &D : Unit.Definitions) {
      if (!Name.contains(baseName(Unit.Terms, D.Name)))
        continue;
      bool Named = isCalled(Wanted, Unit.Terms, D.Name);
      Term T = Unit.Terms[D.Name];
      if (!Named && (T.Kind != TermKind::Specialization ||
                     !isCalled(Wanted, Unit.Terms, T.Operands[0])))
        continue;

      auto &[Entity, Meanings] = Found[Unit.key(D.Name)];
      uint64_t Meaning = digest(Unit, D);
      size_t Number = find(Meanings, Meaning) - Meanings.begin();
      if (Number == Meanings.size()) {
        if (Meanings.empty()) {
          Entity.Entity = Unit.Terms.print(D.Name);
          Entity.ByTemplate = !Named;
        }
        Meanings.push_back(Meaning);
        View &V = Entity.Views.emplace_back(viewOf(Unit, D));
        V.SeesCause = true;
        V.Includes = Unit.includesOf(D.Where);
      }
      Entity.Views[Number].Units.push_back(Id);
    }
  }

  std::vector<Explanation> Result;
  for (auto &Entry : Found)
    Result.push_back(std::move(Entry.second.first));
  return Result;
}

} // namespace odr
