//===- PlacementTest.cpp - Where new lines go, and what they leave alone --===//

#include "fix/Placement.h"
#include "fix/Apply.h"
#include "gtest/gtest.h"

using namespace odr;

namespace {

/// A file in which the word USE marks the line of interest.
struct Marked {
  explicit Marked(const std::string &Code)
      : Text(Code), Shape(Text), Editor("f", Text, Shape),
        Use(Text.lineAt(Code.find("USE"))) {}

  std::string after(const std::vector<Edit> &Edits) const {
    SourceCache Sources([&](llvm::StringRef) { return Text.bytes().str(); });
    return applyInMemory(Edits, Sources)["f"];
  }

  SourceText Text;
  FileOutline Shape;
  LineEditor Editor;
  unsigned Use;
};

/// Takes the line of Added out of Wanted, and expects it to be put back.
void expectInclude(const std::string &Wanted,
                   const std::string &Added = "#include \"new.h\"\n",
                   const std::string &Spelling = "\"new.h\"") {
  std::string Code = Wanted;
  Marked File(Code.erase(Code.find(Added), Added.size()));
  std::vector<Edit> Choices = File.Editor.include(Spelling, File.Use);
  ASSERT_FALSE(Choices.empty()) << Wanted;
  EXPECT_EQ(File.after({Choices.front()}), Wanted);
}

std::string withoutDeclaration(const std::string &Code) {
  Marked File(Code);
  std::optional<Edit> E = File.Editor.removeForwardDeclaration(File.Use);
  return E ? File.after({*E}) : "kept";
}

TEST(Include, JoinsIncludesOfItsKind) {
  expectInclude("#include \"a.h\"\n#include \"new.h\"\n\n#include <b>\nUSE;\n");
  expectInclude("#include <b>\n#include <new>\n\n#include \"a.h\"\nUSE;\n",
                "#include <new>\n", "<new>");
  expectInclude("#include <b>\n#include \"new.h\"\nUSE;\n");
}

TEST(Include, GoesInsideTheGuard) {
  expectInclude("#ifndef G\n#define G\n#include \"new.h\"\nUSE;\n#endif\n");
  expectInclude("#include \"early.h\"\n#if !defined(G)\n#define G 1\n"
                "#include \"new.h\"\nUSE;\n#endif // G\n");
  expectInclude("#pragma once\n\n#include \"new.h\"\n\nUSE;\n",
                "\n#include \"new.h\"\n");
}

TEST(Include, IsNotFooledByADefaultForAMacro) {
  expectInclude("#include \"new.h\"\n#ifndef N\n#define N 4\n#endif\nUSE;\n");
}

TEST(Include, StaysOutOfUnrelatedConditionals) {
  expectInclude("#include \"a.h\"\n#include \"new.h\"\n"
                "#ifdef _WIN32\n#include \"w.h\"\n#else\n#include \"p.h\"\n"
                "#endif\nUSE;\n");
  expectInclude(
      "#if GL\n#include \"gl.h\"\n#include \"new.h\"\nUSE;\n#endif\n");
}

TEST(Include, StaysOutOfNamespacesCommentsAndStrings) {
  expectInclude("#include \"a.h\" /* one\n two */\n#include \"new.h\"\n"
                "/*\n#include \"b.h\"\n*/\n"
                "auto S = R\"(\n#include \"c.h\"\n)\";\n"
                "namespace n {\n#include \"d.inc\"\nUSE;\n}\n");
}

TEST(Include, IgnoresIncludesBelowTheUse) {
  expectInclude("#pragma once\n#include \"new.h\"\nUSE;\n#include \"z.h\"\n");
}

TEST(Include, GoesBelowTheLicenceAndAboveDocumentation) {
  expectInclude("// Licence\n\n#include \"new.h\"\n\n// About S.\nUSE;\n",
                "\n#include \"new.h\"\n");
  expectInclude("// About the file.\n#include \"new.h\"\nUSE;\n");
  expectInclude("#include \"new.h\"\n/// About S.\nUSE;\n");
}

TEST(Include, KeepsLineEndsAndTheByteOrderMark) {
  expectInclude("#pragma once\r\n#include \"new.h\"\r\nUSE; // \xE9\r\n",
                "#include \"new.h\"\r\n");
  expectInclude("\xEF\xBB\xBF#include \"new.h\"\r\nUSE;\r\n",
                "#include \"new.h\"\r\n");
  expectInclude("\xEF\xBB\xBF#pragma once\r#include \"new.h\"\rUSE;",
                "#include \"new.h\"\r");
}

TEST(Include, FallsBackToJustAboveTheUse) {
  Marked File("#pragma once\nstruct A {\n};\n// B\nnamespace n {\nUSE;\n}\n");
  EXPECT_EQ(File.Editor.include("<x>", File.Use).back().Where.Line, 4u);
}

TEST(Declare, GoesAtGlobalScopeInsideTheGuard) {
  Marked File("#ifndef G\n#define G\n\nnamespace n {\nUSE;\n}\n\n#endif\n");
  EXPECT_EQ(File.after({File.Editor.declare("D;", File.Use, ~0u).front()}),
            "#ifndef G\n#define G\n\nnamespace n {\nUSE;\n}\n\nD;\n\n#endif\n");
}

TEST(Declare, EndsAnOpenLastLine) {
  Marked File("int a;\r\nUSE;");
  EXPECT_EQ(File.after({File.Editor.declare("D;", File.Use, ~0u).front()}),
            "int a;\r\nUSE;\r\nD;\r\n");
}

TEST(Declare, CountsABraceThatTwoBranchesOpenOnce) {
  Marked File("#if A\nnamespace a {\n#else\nnamespace b {\n#endif\nUSE;\n}\n");
  EXPECT_EQ(File.Editor.declare("D;", File.Use, ~0u).front().Where.Line, 8u);
}

TEST(ForwardDeclaration, GoesWithTheNamespacesThatItLeavesEmpty) {
  EXPECT_EQ(withoutDeclaration("a;\n\nclass USE;\n\nb;\n"), "a;\n\nb;\n");
  EXPECT_EQ(withoutDeclaration("namespace n {\nclass USE;\n} // n\nb;\n"),
            "b;\n");
  EXPECT_EQ(withoutDeclaration("namespace n { struct USE; }\nb;\n"), "b;\n");
  EXPECT_EQ(withoutDeclaration("namespace n {\nclass USE;\nclass B;\n}\n"),
            "namespace n {\nclass B;\n}\n");
}

TEST(ForwardDeclaration, StaysIfItSharesItsLineOrHasATemplateHead) {
  EXPECT_EQ(withoutDeclaration("class USE; class B;\n"), "kept");
  EXPECT_EQ(withoutDeclaration("template <class T>\nclass USE;\n"), "kept");
  EXPECT_EQ(withoutDeclaration("void f(class USE *);\n"), "kept");
}

TEST(Edits, AreMadeOnceAndInAnyOrder) {
  Marked File("#include <a>\nclass USE;\nint x;\n");
  Edit B = File.Editor.include("<b>", File.Use).front();
  Edit C = File.Editor.include("<c>", File.Use).front();
  Edit Gone = *File.Editor.removeForwardDeclaration(File.Use);
  std::string Wanted = "#include <a>\n#include <b>\n#include <c>\nint x;\n";
  EXPECT_EQ(File.after({B, C, Gone, B, Gone}), Wanted);
  EXPECT_EQ(File.after({Gone, C, B}), Wanted);
}

} // namespace
