//===- TermTest.cpp - Keys and spellings of terms -------------------------===//

#include "summary/Term.h"
#include "gtest/gtest.h"

using namespace odr;

namespace {

struct Terms : testing::Test {
  TermTable T;
  TermId Int = T.add(TermKind::Atom, "int", {});
  TermId Three = T.add(TermKind::Atom, "3", {Int});
  TermId Box = T.add(TermKind::Name, "Box", {0});

  TermId pointer(TermId To) { return T.add(TermKind::Pointer, "*", {To}); }
  TermId constant(TermId Of) {
    return T.add(TermKind::Qualified, "const", {Of});
  }
  TermId box(TermId A, TermId B) {
    return T.add(TermKind::Specialization, "", {Box, A, B});
  }
};

TEST_F(Terms, PrintDeclaratorsInsideOut) {
  TermId Array = T.add(TermKind::Array, "", {Int, Three});
  TermId Function = T.add(TermKind::Function, " noexcept", {Int, Int});
  EXPECT_EQ(T.print(pointer(constant(Int))), "const int *");
  EXPECT_EQ(T.print(constant(pointer(Int))), "int *const");
  EXPECT_EQ(T.print(pointer(Array)), "int (*)[3]");
  EXPECT_EQ(T.print(pointer(Function)), "int (*)(int) noexcept");
}

TEST_F(Terms, ADefaultedArgumentCountsButDoesNotShow) {
  TermId Short = box(Int, T.add(TermKind::Defaulted, "", {Three}));
  EXPECT_EQ(T.key(Short), T.key(box(Int, Three)));
  EXPECT_EQ(T.print(Short), "Box<int>");
  EXPECT_EQ(T.print(Short, /*InFull=*/true), "Box<int, 3>");
}

TEST_F(Terms, AnInlineNamespaceCountsButDoesNotShow) {
  TermId V2 = T.add(TermKind::InlineNamespace, "v2", {0});
  TermId Inside = T.add(TermKind::Name, "Box", {V2});
  EXPECT_NE(T.key(Inside), T.key(Box));
  EXPECT_EQ(T.print(Inside), "Box");
}

TEST_F(Terms, OrderOfArgumentsCounts) {
  EXPECT_NE(T.key(box(Int, Three)), T.key(box(Three, Int)));
}

TEST_F(Terms, AnExponentialSpellingIsCutShort) {
  TermId Tree = Int;
  for (int Depth = 0; Depth < 60; ++Depth)
    Tree = box(Tree, Tree);
  EXPECT_LT(T.print(Tree).size(), 4000U);
}

} // namespace
