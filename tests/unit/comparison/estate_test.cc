#include "comparison/estate.h"

#include <gmock/gmock.h>

#include "check/rules/rule_file.h"
#include "report/digest.h"
#include "source/load.h"
#include "support/logs.h"

namespace tfgd::comparison {
namespace {

using check::Verdict;
using model::Scenario;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const test::Waits kWhole{{"x.b", "x.a"}, {"x.c", "x.b"}};
const test::Waits kLost{{"x.b", "x.a"}, {"x.c", "x.d"}};
const test::Waits kOther{{"y.b", "y.a"}};

Attempt attempt(const test::Waits& waits, std::optional<Scenario> scenario = std::nullopt) {
  const std::string text = test::made_up_log(waits);
  return attempt_of(std::make_shared<model::Log>(source::load_log(input::unpack_memory(text, {}))),
                    scenario);
}

Attempt failed(Scenario scenario, Setback::Kind kind, bool is_required) {
  return {.scenario = scenario,
          .setback = Setback{kind, "init", "Unsupported argument"},
          .is_required = is_required};
}

StackPair pair_of(const std::string& label, std::vector<Attempt> olds, std::vector<Attempt> news) {
  return {StackSide{{label}, label, std::move(olds)}, StackSide{{label}, label, std::move(news)}};
}

Estate judged(const std::vector<StackPair>& pairs, const std::string& rules = "") {
  Request request;
  if (!rules.empty()) check::read_rule_file(rules, "rules.yaml", request.rules);
  EstateJudge judge(request, pairs.size() == 1 ? Scope::one_stack : Scope::several_stacks);
  for (const StackPair& pair : pairs) judge.add(pair);
  return std::move(judge).finish();
}

TEST(Scenarios, HaveAFindingThatRecursOnce) {
  const Estate estate =
      judged({pair_of("db", {attempt(kWhole, Scenario::pending), attempt(kWhole, Scenario::create)},
                      {attempt(kLost, Scenario::pending), attempt(kLost, Scenario::create)})},
             "checks: {resource-added: off}");
  EXPECT_EQ(estate.verdict, Verdict::fail);
  EXPECT_EQ(estate.stacks[0].errors, 1);
  const report::StackDigest digest = report::digest_of(estate.stacks[0], {});
  ASSERT_EQ(digest.items.size(), 1);
  EXPECT_THAT(digest.items[0].scenarios, ElementsAre(Scenario::pending, Scenario::create));
}

TEST(Scenarios, ThatOnlyTheNewSideCannotPlanFail) {
  const Estate estate = judged({pair_of("db", {attempt(kWhole, Scenario::create)},
                                        {failed(Scenario::create, Setback::Kind::failed, false)})});
  EXPECT_EQ(estate.verdict, Verdict::fail);
  EXPECT_THAT(report::digest_of(estate.stacks[0], {}).items.at(0).text.details,
              testing::Contains(HasSubstr("Unsupported argument")));
}

TEST(Scenarios, ThatTheOldSideCannotPlanMatterOnlyIfRequiredOrTimedOut) {
  const auto verdict = [](Setback::Kind kind, bool is_required) {
    const Attempt pending = attempt(kWhole, Scenario::pending);
    return judged({pair_of("db", {pending, failed(Scenario::create, kind, is_required)},
                           {pending, attempt(kWhole, Scenario::create)})})
        .verdict;
  };
  EXPECT_EQ(verdict(Setback::Kind::failed, false), Verdict::pass);
  EXPECT_EQ(verdict(Setback::Kind::failed, true), Verdict::unknown);
  EXPECT_EQ(verdict(Setback::Kind::timed_out, false), Verdict::unknown);
}

TEST(Scenarios, OfWhichNoneWasComparedAreNoPass) {
  const Attempt impossible = failed(Scenario::destroy, Setback::Kind::empty_state, false);
  EXPECT_EQ(judged({pair_of("db", {impossible}, {impossible})}).verdict, Verdict::unknown);
}

TEST(Scenarios, NeedARulesNamesOnlyOnce) {
  const std::vector both{attempt(kWhole, Scenario::pending), attempt(kOther, Scenario::create)};
  const std::vector pairs{pair_of("db", both, both)};
  EXPECT_EQ(judged(pairs, "rules: [edge: {from: y.b, to: y.a}]").verdict, Verdict::pass);
  EXPECT_EQ(judged(pairs, "rules: [edge: {from: z.b, to: y.a}]").verdict, Verdict::fail);
}

TEST(Estate, AppliesARuleWhereItsNamesAre) {
  const std::vector pairs{pair_of("db", {attempt(kWhole)}, {attempt(kWhole)}),
                          pair_of("app", {attempt(kOther)}, {attempt(kOther)})};
  const auto verdict = [&](const std::string& rule) {
    return judged(pairs, "rules: [{" + rule + "}]").verdict;
  };
  EXPECT_EQ(verdict("edge: {from: x.c, to: x.a}"), Verdict::pass);
  EXPECT_EQ(verdict("edge: {from: x.a, to: x.c}"), Verdict::fail);
  EXPECT_EQ(verdict("edge: {from: x.c, to: y.a}"), Verdict::fail);
  EXPECT_EQ(verdict("edge: {from: x.c, to: x.a}, stack: d*"), Verdict::pass);
  EXPECT_EQ(verdict("edge: {from: x.c, to: x.a}, stack: app"), Verdict::fail);
  EXPECT_EQ(verdict("edge: {from: x.c, to: x.a}, stack: dns"), Verdict::fail);
  EXPECT_EQ(verdict("edge: {from: x.c, to: y.a}, optional: true"), Verdict::unknown);
}

TEST(Estate, DoesNotExcuseARuleInAStackThatHadItsNames) {
  const Estate estate = judged({pair_of("a", {attempt(kWhole)}, {attempt(kWhole)}),
                                pair_of("b", {attempt(kWhole)}, {attempt({{"x.b", "x.a"}})})},
                               "rules: [edge: {from: x.c, to: x.a}]");
  EXPECT_EQ(estate.stacks[0].verdict, Verdict::pass);
  EXPECT_EQ(estate.stacks[1].verdict, Verdict::fail);
}

TEST(Estate, AllowsAFindingInTheNamedStackAlone) {
  const Estate estate = judged({pair_of("a", {attempt(kWhole)}, {attempt(kLost)}),
                                pair_of("b", {attempt(kWhole)}, {attempt(kLost)})},
                               "allow: [{check: ordering-lost, stack: a, reason: meant}]");
  EXPECT_EQ(estate.stacks[0].verdict, Verdict::pass);
  EXPECT_EQ(estate.stacks[1].verdict, Verdict::fail);
  EXPECT_THAT(estate.stale, IsEmpty());
}

TEST(Estate, OfOnlyAddedStacksIsUnknown) {
  const Estate estate = judged({{std::nullopt, StackSide{{"db"}, "db", {attempt(kWhole)}}}});
  EXPECT_EQ(estate.stacks[0].warnings, 1);
  EXPECT_EQ(estate.status, check::ExitStatus::could_not_judge);
}

}  // namespace
}  // namespace tfgd::comparison
