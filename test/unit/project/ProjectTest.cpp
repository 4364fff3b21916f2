//===- ProjectTest.cpp - Tests of globs, words and the look-up of units ---===//

#include "project/Project.h"
#include "project/Targets.h"
#include "support/Paths.h"
#include "gtest/gtest.h"

namespace odr {
namespace {

TEST(Glob, Wildcards) {
  EXPECT_TRUE(matchesGlob("a*b?", "aabbc"));
  EXPECT_TRUE(matchesGlob("*", ""));
  EXPECT_FALSE(matchesGlob("a*b", "abc"));
  EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*b", std::string(10000, 'a')));
}

TEST(PathSet, WildcardsKeepToTheirFolders) {
  PathSet Set;
  Set.add("/no", "src/*/gen");
  Set.add("/no", "*.pb.h");
  Set.add("/no/deep", "../vendor/");
  for (const char *In : {"/no/src/a/gen/x.h", "/no/a/b.pb.h", "/no/vendor/v.h"})
    EXPECT_TRUE(Set.contains(In)) << In;
  for (const char *Out : {"/no/src/a/b/gen/x.h", "/b.pb.h", "/no/vendored"})
    EXPECT_FALSE(Set.contains(Out)) << Out;
}

TEST(Paths, FromAFolder) {
  EXPECT_EQ(pathFrom("/a/b", "/a/b/c/d"), "c/d");
  EXPECT_EQ(pathFrom("/a/b", "/a/bc"), "../bc");
  EXPECT_EQ(pathFrom("/a/b", "/c"), "../../c");
  EXPECT_EQ(pathFrom("/", "/c"), "c");
}

TEST(Shell, QuotesAndOperators) {
  EXPECT_EQ(
      splitCommands(R"(a '\n' "\"\n" b\ c "" && d -Dx=1;2)"),
      (std::vector<Words>{{"a", "\\n", "\"\\n", "b c", ""}, {"d", "-Dx=1;2"}}));
}

TEST(Targets, VersionsOfLibraries) {
  EXPECT_EQ(withoutVersion("v1.2/libz1.so.1.2"), "v1.2/libz1.so");
  EXPECT_EQ(withoutVersion("v1.2/libz1.1.2.dylib"), "v1.2/libz1.dylib");
  EXPECT_EQ(withoutVersion("python3.11"), "python3.11");
}

TEST(FindUnits, TakesTheNearestFlags) {
  Project P;
  P.Units = {
      {"a (1)", "/no/a.cpp", "/no", {"-DSERVER", "-I/no/inc"}, ""},
      {"a (2)", "/no/a.cpp", "/no", {"-I/no/inc"}, ""},
      {"a (3)", "/no/a.cpp", "/no", {"-I/no/other"}, ""},
      {"b", "/no/b.cpp", "/no", {}, ""},
  };
  using Ids = std::vector<UnitId>;
  EXPECT_EQ(findUnits(P, "/no/a.cpp", {"-cc1", "-D", "SERVER", "-I", "inc"}),
            Ids{0});
  EXPECT_EQ(findUnits(P, "/no/x/../a.cpp", {"-Iinc", "-DMORE"}), Ids{1});
  EXPECT_EQ(findUnits(P, "/no/a.cpp", {}), (Ids{1, 2}));
  EXPECT_EQ(findUnits(P, "/no/c.cpp", {}), Ids{});
}

} // namespace
} // namespace odr
