#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "check/rules/packs.h"
#include "check/rules/rule.h"
#include "comparison/estate.h"
#include "support/rules.h"
#include "support/workspace.h"

namespace tfgd::test {
namespace {

const std::string kNatRule =
    "edge: {from: '**.nat.*', to: '**.igw.*', sharing: ['**.subnet.*', '**.vpc.*'], any: true}";
const Waits kNetwork{{"nat.a", "subnet.a"},
                     {"subnet.a", "local.id"},
                     {"local.id", "vpc.a"},
                     {"igw.a", "vpc.a"},
                     {"igw.other", "vpc.other"}};

std::string network_with(Waits more) {
  more.insert(more.end(), kNetwork.begin(), kNetwork.end());
  return made_up_plan(more);
}

TEST(Sharing, PairsOnlyWhatOneResourceJoins) {
  const Judgement judged =
      check_rule(kNatRule + ", reason: no way out", network_with({{"nat.a", "igw.other"}}));
  EXPECT_THAT(judged.errors, testing::ElementsAre("rule r nat.a -> igw.a"));
  EXPECT_THAT(judged.words, testing::HasSubstr("no way out"));
  EXPECT_THAT(judged.words, testing::HasSubstr("both use vpc.a"));
}

TEST(Sharing, AnyPathIsAWait) {
  EXPECT_EQ(verdict_of(kNatRule, network_with({{"nat.a", "sleep.a"}, {"sleep.a", "igw.a"}})),
            "pass");
}

TEST(Sharing, AnyHoldsForEachSharedResource) {
  const Waits both{
      {"nat.a", "igw.a"}, {"nat.a", "subnet.b"}, {"subnet.b", "vpc.other"}, {"igw.spare", "vpc.a"}};
  EXPECT_THAT(check_rule(kNatRule, network_with(both)).errors,
              testing::ElementsAre("rule r nat.a -> igw.other"));
  EXPECT_THAT(check_rule(replaced(kNatRule, ", any: true", ""), network_with(both)).errors,
              testing::SizeIs(2));
}

TEST(Sharing, NeverAdvisesACycle) {
  EXPECT_EQ(verdict_of(kNatRule, network_with({{"igw.a", "nat.a"}})), "pass");
}

TEST(Sharing, AReferenceStopsAtResourcesAndModules) {
  for (const char* between : {"route.a", "module.m (expand)", "module.m (close)"}) {
    const Waits waits{
        {"nat.a", "subnet.a"}, {"subnet.a", between}, {between, "vpc.a"}, {"igw.a", "vpc.a"}};
    EXPECT_EQ(verdict_of(kNatRule, made_up_plan(waits)), "pass") << between;
  }
}

TEST(Sharing, DoesNotPassWithoutReferencesOrNames) {
  for (const std::string& log : {made_up_log(kNetwork), lean_of(network_with({}))})
    EXPECT_THAT(check_rule(kNatRule, log).words, testing::HasSubstr("needs a plan's references"));
  EXPECT_EQ(verdict_of(replaced(kNatRule, "subnet", "subnte"), network_with({})), "fail");
}

TEST(GlobLists, EachMustMatchUnlessOneWillDo) {
  EXPECT_EQ(verdict_of("edge: {from: [t.app, t.db], to: t.net}"), "pass");
  EXPECT_EQ(verdict_of("edge: {from: [t.app, t.logs], to: t.net}"), "fail");
  EXPECT_EQ(verdict_of("edge: {from: [t.app, t.typo], to: t.net}"), "fail");
  EXPECT_EQ(verdict_of("edge: {from: t.app, to: [t.logs, t.absent, t.net], any: true}"), "pass");
  EXPECT_THAT(refusal_of("rules: [{edge: {from: [t.a, 't.b (destroy)'], to: t.c}}]"),
              testing::HasSubstr("differ"));
}

std::string name_for(const model::Glob& glob, const std::string& name) {
  return replaced(replaced(glob.text(), "**.", "module.m."), "*", name);
}

/// The least that makes the rule apply to one type at each end.
Waits race_for(const check::EdgeClaim& edge, const std::string& from, const std::string& to) {
  Waits waits{{to, "var.x"}, {from, "var.x"}};
  std::string last = from;
  for (const model::Glob& step : edge.sharing.value()) {
    waits.emplace_back(last, name_for(step.choices().back(), "shared"));
    last = waits.back().second;
  }
  if (last != from) waits.emplace_back(to, last);
  return waits;
}

class Packs : public testing::TestWithParam<std::string_view> {
 protected:
  int status_of(const Waits& waits) {
    return workspace_.run({"check", workspace_.write("plan.log", made_up_plan(waits)), "--pack",
                           std::string(GetParam()), "--fail-on", "warning"});
  }

  void expect_race(const check::Rule& rule, const std::string& from, const std::string& to) {
    SCOPED_TRACE(from + " -> " + to);
    Waits waits = race_for(std::get<check::EdgeClaim>(rule.claim), from, to);
    EXPECT_EQ(status_of(waits), 1);
    EXPECT_THAT(workspace_.output(), testing::HasSubstr(rule.reason));
    waits.emplace_back(from, to);
    EXPECT_EQ(status_of(waits), 0) << workspace_.output();
  }

  Workspace workspace_;
};

TEST_P(Packs, EachEntryFiresAndIsQuiet) {
  check::RuleSet set;
  check::add_pack(from_name<check::Pack>(GetParam()).value(), set);
  ASSERT_FALSE(set.rules.empty());
  for (const check::Rule& rule : set.rules) {
    const auto& edge = std::get<check::EdgeClaim>(rule.claim);
    for (const model::Glob& from : edge.from.choices()) {
      for (const model::Glob& to : edge.to.choices())
        expect_race(rule, name_for(from, "waiter"), name_for(to, "awaited"));
    }
  }
}

TEST_P(Packs, AreSilentWhereTheyMatchNothing) {
  EXPECT_EQ(status_of(kNetwork), 0);
  EXPECT_THAT(workspace_.output(), testing::Not(testing::HasSubstr("rules")));
}

INSTANTIATE_TEST_SUITE_P(, Packs, testing::ValuesIn(kNames<check::Pack>));

const Waits kBucket{{"aws_s3_bucket_acl.a", "aws_s3_bucket.a"},
                    {"aws_s3_bucket_ownership_controls.a", "aws_s3_bucket.a"}};

TEST(PacksInADiff, AnOldRaceIsOnlyAWarning) {
  Workspace workspace;
  const std::string racing = workspace.write("racing.log", made_up_plan(kBucket));
  const std::string earlier = workspace.write("earlier.log", made_up_plan({kBucket[0]}));
  EXPECT_EQ(workspace.run({racing, racing, "--pack=aws"}), 0);
  EXPECT_THAT(workspace.output(), testing::HasSubstr("warning  rule"));
  EXPECT_EQ(workspace.run({earlier, racing, "--pack=aws"}), 1);
}

TEST(PacksInADiff, ALostOrderingHasItsReasonUnasked) {
  Waits ordered = kBucket;
  ordered.emplace_back(kBucket[0].first, kBucket[1].first);
  EXPECT_THAT(diff(made_up_plan(ordered), made_up_plan(kBucket)).words,
              testing::HasSubstr("S3 refuses an ACL"));
}

TEST(PacksOnALeanSnapshot, SayThatTheyCouldNotLook) {
  Workspace workspace;
  EXPECT_EQ(workspace.run(
                {"check", workspace.write("lean", lean_of(made_up_plan(kBucket))), "--pack=aws"}),
            0);
  EXPECT_THAT(workspace.output(), testing::HasSubstr("the packs were not checked"));
}

}  // namespace
}  // namespace tfgd::test
