//===- FeaturesTest.cpp - Units are compared on what both recorded --------===//

#include "analysis/ClassifyDiff.h"
#include "gtest/gtest.h"

using namespace odr;

namespace {

using Edit = std::function<void(Summary &, Definition &)>;

/// A unit with one inline function, which Change may add facts to.
UnitFacts unit(UnitId Id, const Edit &Change,
               std::optional<Feature> Lacks = {}) {
  Summary S;
  S.Files.emplace_back().Path = "/a.h";
  Definition D;
  D.Name = S.Terms.add(TermKind::Name, "f", {0});
  D.Kind = EntityKind::Function;
  D.Where = {1, 1, 1};
  D.Text = Id;
  if (Change)
    Change(S, D);
  S.Definitions.push_back(D);
  if (Lacks)
    S.Features.reset(size_t(*Lacks));
  return {std::move(S), Id, "unit"};
}

bool differ(const UnitFacts &A, const UnitFacts &B) {
  return classifyDiff({A, A.Definitions[0]}, {B, B.Definitions[0]}).differs();
}

void expectComparedOnlyIfRecorded(Feature Kind, const Edit &AddFact) {
  EXPECT_TRUE(differ(unit(0, AddFact), unit(1, nullptr)));
  EXPECT_FALSE(differ(unit(0, AddFact), unit(1, nullptr, Kind)));
  EXPECT_FALSE(differ(unit(0, nullptr, Kind), unit(1, AddFact)));
}

TEST(Features, Code) {
  expectComparedOnlyIfRecorded(Feature::Code, [](Summary &, Definition &D) {
    Part &Statement = D.Parts.emplace_back();
    Statement.Kind = Part::Role::Statement;
    Statement.Code = 7;
  });
}

TEST(Features, Bindings) {
  expectComparedOnlyIfRecorded(Feature::Bindings, [](Summary &S,
                                                     Definition &D) {
    D.Bindings.push_back({S.Terms.add(TermKind::Name, "g", {0}), 0, {1, 2, 1}});
  });
}

TEST(Features, Members) {
  expectComparedOnlyIfRecorded(Feature::Members, [](Summary &S, Definition &D) {
    Part &Method = D.Parts.emplace_back();
    Method.Kind = Part::Role::Method;
    Method.Protection = Part::Access::Public;
    Method.Name = S.Terms.add(TermKind::Name, "method", {D.Name});
  });
}

TEST(Features, WhatBothRecordIsStillCompared) {
  auto Returns = [](llvm::StringRef Type) {
    return [Type](Summary &S, Definition &D) {
      Part &Result = D.Parts.emplace_back();
      Result.Kind = Part::Role::Type;
      Result.Value = S.Terms.add(TermKind::Atom, Type, {});
    };
  };
  EXPECT_TRUE(
      differ(unit(0, Returns("int")), unit(1, Returns("long"), Feature::Code)));
}

} // namespace
