//===- PlanTest.cpp - Which units share which prefixes --------------------===//

#include "scan/prefix/Plan.h"
#include "gtest/gtest.h"
#include <random>
#include <set>

using namespace odr;

namespace {

IncludeSurvey randomSurvey(std::mt19937 &Random) {
  IncludeSurvey O;
  O.Dialect = Random() % 3;
  O.Configuration = O.Dialect * 10 + Random() % 2;
  O.HoistAfter = Random() % 8 == 0;
  O.Weight = Random();
  for (HeaderId Id = 0; Id < 6; ++Id)
    if (Random() % 4)
      O.Headers.push_back({Id, 80'000, size_t(-1)});
  for (unsigned Left = Random() % 4; Left; --Left)
    O.FirstIncludes.push_back({Random() % 2 ? "a" : "b", 80'000});
  return O;
}

std::vector<Step> stepsTo(const Plan &P, JobId Node) {
  std::vector<Step> Steps;
  for (; Node != NoJob; Node = P.Parents[Node])
    Steps.insert(Steps.begin(), P.Nodes[Node].Steps.begin(),
                 P.Nodes[Node].Steps.end());
  return Steps;
}

void expectOnlyOwnIncludes(const IncludeSurvey &O,
                           const std::vector<Step> &Steps) {
  std::multiset<std::string> Hoistable;
  for (const IncludeSurvey::Header &H : O.Headers)
    Hoistable.insert("#include <" + headerName(H.Id).str() + ">");
  size_t Included = 0;
  bool Configured = false;
  for (const Step &S : Steps) {
    Configured |= S.Kind == Step::Action::Configure;
    if (S.Kind == Step::Action::Include) {
      EXPECT_TRUE(Configured);
      ASSERT_LT(Included, O.FirstIncludes.size());
      EXPECT_EQ(S.Text, O.FirstIncludes[Included++].Directive);
    } else if (S.Kind == Step::Action::Hoist) {
      EXPECT_GE(Included, O.HoistAfter);
      for (llvm::StringRef Left = S.Text; !Left.empty();
           Left = Left.split('\n').second)
        EXPECT_EQ(Hoistable.erase(Left.split('\n').first.str()), 1U);
    }
  }
}

TEST(Plan, GivesEachUnitOneLeafBelowItsOwnIncludes) {
  std::mt19937 Random(1);
  std::vector<IncludeSurvey> Surveys(300);
  for (IncludeSurvey &O : Surveys)
    O = randomSurvey(Random);
  Plan P = makePlan(Surveys);

  std::vector<int> Leaves(Surveys.size());
  unsigned Shared = 0;
  for (JobId Node = 0; Node < P.Nodes.size(); ++Node) {
    if (!P.Nodes[Node].IsLeaf)
      continue;
    const IncludeSurvey &O = Surveys[P.Nodes[Node].Task];
    ++Leaves[P.Nodes[Node].Task];
    Shared += P.Parents[Node] != NoJob;
    EXPECT_LE(stepsTo(P, Node).size(), P.LongestPath);
    expectOnlyOwnIncludes(O, stepsTo(P, Node));
    for (JobId Up = P.Parents[Node]; Up != NoJob; Up = P.Parents[Up]) {
      EXPECT_NE(O.Dialect, 0U);
      EXPECT_EQ(Surveys[P.Nodes[Up].Task].Dialect, O.Dialect);
    }
  }
  EXPECT_EQ(Leaves, std::vector<int>(Surveys.size(), 1));
  EXPECT_GT(Shared, 150U);
}

TEST(Plan, StartsTheLongestFirst) {
  std::vector<IncludeSurvey> Surveys(3);
  Surveys[1].Weight = 9;
  Surveys[2].Weight = 5;
  std::vector<size_t> Order;
  for (const PlanNode &Node : makePlan(Surveys).Nodes)
    Order.push_back(Node.Task);
  EXPECT_EQ(Order, (std::vector<size_t>{1, 2, 0}));
}

} // namespace
