//===- PatternMatchTest.cpp - What shapes decide, and what they do not ----===//

#include "analysis/PatternMatch.h"
#include "gtest/gtest.h"

using namespace odr;

namespace {

struct Shapes : testing::Test {
  TermTable Table;
  TermId Int = Table.add(TermKind::Atom, "int", {});
  TermId Char = Table.add(TermKind::Atom, "char", {});
  TermId T = Table.add(TermKind::Parameter, "0.0", {});
  TermId Gate = Table.add(TermKind::Dependent, "gate", {});

  TermId pointer(TermId To) { return Table.add(TermKind::Pointer, "*", {To}); }
  TermId constant(TermId Of) {
    return Table.add(TermKind::Qualified, "const", {Of});
  }
  TermId box(std::vector<TermId> Arguments) {
    Arguments.insert(Arguments.begin(), Table.add(TermKind::Name, "Box", {0}));
    return Table.add(TermKind::Specialization, "", Arguments);
  }
  Match match(TermId Pattern, TermId Actual) {
    return matchPattern({&Table, Pattern}, {&Table, Actual});
  }
  ProbeAnswer beats(TermId A, TermId B) {
    return outranks({&Table, A}, {&Table, B});
  }
};

TEST_F(Shapes, PointersAndQualifiers) {
  EXPECT_EQ(match(pointer(T), pointer(constant(Int))), Match::Yes);
  EXPECT_EQ(match(pointer(constant(T)), pointer(Int)), Match::No);
  EXPECT_EQ(match(pointer(T), box({pointer(Int)})), Match::No);
}

TEST_F(Shapes, AParameterHasOneValue) {
  EXPECT_EQ(match(box({T, T}), box({Int, Int})), Match::Yes);
  EXPECT_EQ(match(box({T, T}), box({Int, Char})), Match::No);
}

TEST_F(Shapes, APackTakesTheRest) {
  TermId Rest = Table.add(TermKind::Expansion, "", {T});
  EXPECT_EQ(match(box({Int, Rest}), box({Int})), Match::Yes);
  EXPECT_EQ(match(box({Int, Rest}), box({Int, Char, Int})), Match::Yes);
  EXPECT_EQ(match(box({Int, Rest}), box({})), Match::No);
}

TEST_F(Shapes, AGateIsLeftToTheCompilerUnlessTheRestFails) {
  EXPECT_EQ(match(box({T, Gate}), box({Int, Char})), Match::Maybe);
  EXPECT_EQ(match(box({pointer(T), Gate}), box({Int, Char})), Match::No);
  TermId Constrained = Table.add(TermKind::Partial, "", {box({T}), Gate});
  EXPECT_EQ(match(Constrained, box({Int})), Match::Maybe);
}

TEST_F(Shapes, PartialOrdering) {
  TermId Any = box({pointer(T)}), Constant = box({pointer(constant(T))});
  EXPECT_EQ(beats(Constant, Any), ProbeAnswer::Chosen);
  EXPECT_EQ(beats(Any, Constant), ProbeAnswer::NotChosen);
  EXPECT_EQ(beats(Any, Any), ProbeAnswer::Undecided);
}

} // namespace
