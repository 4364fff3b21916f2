//===- DisplayTest.cpp - Snippets, paths and maps of bytes ----------------===//

#include "report/Display.h"
#include "report/ByteMap.h"
#include "gtest/gtest.h"

using namespace odr;

namespace {

Snippet snippetOf(const std::string &Code, unsigned Line, size_t Column) {
  SourceCache Sources([&](llvm::StringRef) { return Code; });
  return snippetAt({"f", Line, static_cast<unsigned>(Column)}, Sources)
      .value_or(Snippet{"", "none", "", 0});
}

/// One letter for each byte of a layout: the initial of its field, '.' for
/// padding and '!' for overflow. "(N)" stands for bytes left out.
std::string picture(const std::vector<ByteRow> &Rows, size_t Layout) {
  std::string Result;
  for (const ByteRow &Row : Rows) {
    if (Row.Skipped)
      Result += "(" + std::to_string(Row.Skipped) + ")";
    for (const ByteRun &Run : Row.Runs[Layout])
      if (Run.Kind == ByteRun::Use::Field)
        Result.append(Run.Length,
                      Run.Fields.size() > 1 ? '+' : Run.Fields[0]->Name[0]);
      else if (Run.Kind != ByteRun::Use::Outside)
        Result.append(Run.Length,
                      Run.Kind == ByteRun::Use::Padding ? '.' : '!');
  }
  return Result;
}

FieldLayout bytes(const char *Name, uint64_t Offset, uint64_t Size) {
  return {Name, "", Offset * 8, Size * 8};
}

TEST(Snippet, CountsCellsNotBytes) {
  EXPECT_EQ(snippetOf("\ta\tb", 1, 4).Indent, 16u);
  EXPECT_EQ(snippetOf("/*é漢*/x", 1, 10).Indent, 7u);
  EXPECT_EQ(snippetOf("/*é漢*/x", 1, 10).At, "x");
  EXPECT_EQ(snippetOf("\xEF\xBB\xBFint x;", 1, 8).Before, "int ");
}

TEST(Snippet, FindsLinesWhateverEndsThem) {
  for (const char *Code : {"a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb", "a\n\rb"}) {
    Snippet S = snippetOf(Code, 3, 1);
    EXPECT_EQ(S.At + S.After, "b");
  }
}

TEST(Snippet, SurvivesAFileThatHasShrunk) {
  EXPECT_EQ(snippetOf("a\n", 2, 1).At, "none");
  EXPECT_EQ(snippetOf("a\n", 1, 90).Before, "a");
}

TEST(Snippet, CutsAVeryLongLine) {
  std::string Filler(5000, ' ');
  Snippet S = snippetOf(Filler + "x" + Filler, 1, 5001);
  EXPECT_EQ(S.At, "x");
  EXPECT_EQ(S.Indent, S.Before.size());
  EXPECT_LT(S.Before.size() + S.After.size(), 400u);
}

TEST(Printable, SpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("\033[2J\n\xC2\x9B"), "<U+001B>[2J<U+000A><U+009B>");
  EXPECT_EQ(printable("a\u202Eb\u202C"), "a<U+202E>b<U+202C>");
  EXPECT_EQ(printable("caf\xE9 café \xE6\xBC"), "caf<E9> café <E6><BC>");
}

TEST(Path, IsRelativeOnlyUnderTheFolder) {
  EXPECT_EQ(relativeTo("/a/b/c.h", "/a").str(), "b/c.h");
  EXPECT_EQ(relativeTo("/ab/c.h", "/a").str(), "/ab/c.h");
  EXPECT_EQ(relativeTo("/a/c.h", "/").str(), "a/c.h");
  EXPECT_EQ(relativeTo("/a/c.h", "").str(), "/a/c.h");
}

TEST(ByteMap, MarksPaddingAndOverflow) {
  TypeLayout Small{"S", 8, 4, {bytes("a", 0, 1), bytes("b", 4, 4)}};
  TypeLayout Large{"S", 12, 4, {bytes("a", 0, 6), bytes("b", 8, 4)}};
  std::vector<ByteRow> Rows = mapBytes({&Small, &Large});
  EXPECT_EQ(picture(Rows, 0), "a...bbbb!!!!");
  EXPECT_EQ(picture(Rows, 1), "aaaaaa..bbbb");
  EXPECT_EQ(Rows[1].Runs[0][0].Fields[0]->Name, "b");
}

TEST(ByteMap, SharesAByteAmongBitFieldsButNotWithABase) {
  TypeLayout L{"S",
               2,
               1,
               {{"Base", "", 0, 8, true}, {"a", "", 0, 11}, {"b", "", 11, 2}}};
  EXPECT_EQ(picture(mapBytes({&L}), 0), "a+");
}

TEST(ByteMap, LeavesOutTheMiddleOfALargeArray) {
  uint64_t Size = uint64_t(1) << 40;
  TypeLayout L{"S", Size + 1, 1, {bytes("a", 0, Size), bytes("b", Size, 1)}};
  EXPECT_EQ(picture(mapBytes({&L}), 0),
            "aaaaaaaa(" + std::to_string(Size - 16) + ")aaaaaaaab");
}

} // namespace
