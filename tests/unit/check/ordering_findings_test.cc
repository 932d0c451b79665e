#include <gmock/gmock.h>

#include <string>

#include "support/fixtures.h"
#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Judgement diff_waits(const Waits& before, const Waits& after) {
  return diff(made_up_log(before), made_up_log(after));
}

TEST(Ordering, HoldsThroughAnyOtherVertex) {
  const Judgement result = diff_waits({{"t.a", "t.b"}}, {{"t.a", "local.x"}, {"local.x", "t.b"}});
  EXPECT_EQ(result.verdict, "pass");
  EXPECT_THAT(result.findings, IsEmpty());
  EXPECT_TRUE(result.differs);
}

TEST(Ordering, OneDroppedReferenceIsOneFinding) {
  const Judgement result = diff_waits({{"t.a", "t.b"}, {"t.b", "t.c"}, {"t.c", "t.d"}},
                                      {{"t.a", "t.b"}, {"t.c", "t.d"}});
  EXPECT_THAT(result.findings, ElementsAre("error ordering-lost t.b -> t.c"));
  EXPECT_THAT(result.words, HasSubstr("3 more distant orderings"));
}

TEST(Ordering, AReversalIsNeitherALossNorAnAddition) {
  EXPECT_THAT(diff_waits({{"t.a", "t.b"}}, {{"t.b", "t.a"}}).findings,
              ElementsAre("error ordering-reversed t.a -> t.b"));
}

TEST(Ordering, AnAdditionOnlyWarns) {
  const Judgement result = diff_waits({{"t.a", "var.x"}, {"t.b", "var.x"}}, {{"t.a", "t.b"}});
  EXPECT_EQ(result.verdict, "pass");
  EXPECT_THAT(result.findings, ElementsAre("warning ordering-added t.a -> t.b"));
}

TEST(Ordering, OfARemovedResourceIsNotLost) {
  EXPECT_THAT(diff_waits({{"t.a", "t.b"}, {"t.b", "t.c"}}, {{"t.a", "t.c"}}).findings,
              ElementsAre("warning resource-removed t.b"));
}

TEST(Ordering, LostForSomeInstancesNamesThem) {
  const Judgement result =
      diff_waits({{"t.a[0]", "t.b"}, {"t.a[1]", "t.b"}}, {{"t.a[0]", "t.b"}, {"t.a[1]", "var.x"}});
  EXPECT_THAT(result.findings, ElementsAre(StartsWith("error instance-ordering-lost")));
  EXPECT_THAT(result.words, HasSubstr("t.a[1]"));
}

TEST(Ordering, APlantedLossIsFoundBetweenAnyTwoReleases) {
  for (const std::string before : kReleases) {
    for (const std::string after : kReleasesWithLoss) {
      EXPECT_THAT(
          diff(fixture("modules/" + before + "-apply"), fixture("modules-lost/" + after + "-apply"))
              .findings,
          ElementsAre("error ordering-lost module.service.module.balancer.null_resource.lb -> "
                      "module.network.null_resource.subnet"))
          << before << " to " << after;
    }
  }
}

TEST(Ordering, IsFoundAmongActionsThatFormALoopWithoutTheirKeys) {
  EXPECT_THAT(diff_in("gate", "0.12.31-shrink", "0.12.31-shrink-lost").errors,
              Contains(StartsWith("ordering-lost")));
}

TEST(Ordering, IsFollowedThroughMovedResourcesInstancesAndModules) {
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-moved-and-lost").errors,
              ElementsAre(StartsWith("ordering-lost")));
  EXPECT_THAT(
      diff_in("moved", "1.15.5-apply", "1.15.5-plan").errors,
      ElementsAre("ordering-lost module.new.terraform_data.server -> terraform_data.network",
                  "ordering-lost terraform_data.many -> terraform_data.network"));
}

TEST(Ordering, IsFollowedIntoEachPartOfASplitResource) {
  EXPECT_THAT(diff_in("split", "1.15.5-plan-before", "1.15.5-plan").findings,
              ElementsAre("error ordering-lost terraform_data.two -> terraform_data.db",
                          "warning not-compared"));
}

TEST(Ordering, OnASplitResourceHoldsWhileOnePartIsAwaited) {
  const auto plan = [](const Waits& waits) {
    return replaced(replaced(made_up_log(waits), "apply graph", "plan graph"), "walkApply",
                    "walkPlan");
  };
  const std::string before = plan({{"t.app", "t.s (expand)"}});
  const std::string moves =
      "2026-01-02T03:04:05.678Z [TRACE] refactoring.ApplyMoves: resource instance t.s[0] has moved "
      "to t.one\n"
      "2026-01-02T03:04:05.678Z [TRACE] refactoring.ApplyMoves: resource instance t.s[1] has moved "
      "to t.two\n";
  const auto losses_if_app_waits_for = [&](const std::string& name) {
    Strings errors =
        diff(before, plan({{"t.app", name}, {"t.one", "var.x"}, {"t.two", "var.x"}}) + moves)
            .errors;
    std::erase_if(errors, [](const std::string& error) { return !error.starts_with("ordering"); });
    return errors;
  };
  EXPECT_THAT(losses_if_app_waits_for("t.two"), IsEmpty());
  EXPECT_THAT(losses_if_app_waits_for("var.x"),
              ElementsAre("ordering-lost t.app -> t.one", "ordering-lost t.app -> t.two"));
}

TEST(Ordering, OfAnApplyIsGatedByPlansAlone) {
  EXPECT_THAT(diff_in("gate", "0.12.31-flipped-graph", "1.8.5-flipped-plan").errors,
              ElementsAre(StartsWith("ordering-reversed")));
  EXPECT_THAT(diff_in("gate", "0.12.31-flipped-plan", "1.8.5-flipped-plan").findings,
              Contains("warning not-compared"));
}

}  // namespace
}  // namespace tfgd::test
