//===- PathTest.cpp - Globs, paths and the kinds of file ------------------===//

#include "support/FileKind.h"
#include "support/Glob.h"
#include "support/Paths.h"
#include "gtest/gtest.h"

using namespace odr;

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

TEST(FileKind, OnlyACapitalCTellsTheLanguage) {
  EXPECT_EQ(fileKind("a.C"), FileKind::CxxSource);
  EXPECT_EQ(fileKind("a.c"), FileKind::OtherSource);
  EXPECT_EQ(fileKind("a.CPP"), FileKind::CxxSource);
  EXPECT_EQ(fileKind("a.ixx"), FileKind::CxxModule);
  EXPECT_EQ(fileKind("a.H"), FileKind::Header);
  EXPECT_EQ(fileKind("a.cpp.d/vector"), FileKind::Unknown);
}

} // namespace
