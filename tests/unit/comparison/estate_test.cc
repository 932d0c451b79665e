#include <gmock/gmock.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "check/rules/rule_file.h"
#include "comparison/estate.h"
#include "report/digest.h"
#include "source/load.h"
#include "support/bytes.h"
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

Attempt attempt_from(const std::string& text, std::optional<Scenario> scenario) {
  return attempt_of(std::make_shared<model::Log>(source::load_log(test::unpacked(text))), scenario);
}

Attempt attempt(const test::Waits& waits, std::optional<Scenario> scenario = std::nullopt) {
  return attempt_from(test::made_up_log(waits), scenario);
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
  EXPECT_EQ(estate.stacks[0].grounds.errors, 1);
  const report::StackDigest digest = report::Digester({}, false).add(estate.stacks[0], true);
  ASSERT_EQ(digest.items.size(), 1);
  EXPECT_THAT(digest.items[0].scenarios, ElementsAre(Scenario::pending, Scenario::create));
}

TEST(Scenarios, ThatOnlyTheNewSideCannotPlanFail) {
  const Estate estate = judged({pair_of("db", {attempt(kWhole, Scenario::create)},
                                        {failed(Scenario::create, Setback::Kind::failed, false)})});
  EXPECT_EQ(estate.verdict, Verdict::fail);
  EXPECT_THAT(report::Digester({}, false).add(estate.stacks[0], true).items.at(0).text.details,
              testing::Contains(HasSubstr("Unsupported argument")));
}

TEST(Scenarios, ThatTheOldSideCannotPlanAreExcusedOnlyByItsOwnErrorOrItsState) {
  const auto verdict = [](Setback::Kind kind, bool is_required) {
    const Attempt pending = attempt(kWhole, Scenario::pending);
    return judged({pair_of("db", {pending, failed(Scenario::create, kind, is_required)},
                           {pending, attempt(kWhole, Scenario::create)})})
        .verdict;
  };
  EXPECT_EQ(verdict(Setback::Kind::failed, false), Verdict::pass);
  EXPECT_EQ(verdict(Setback::Kind::failed, true), Verdict::unknown);
  EXPECT_EQ(verdict(Setback::Kind::empty_state, false), Verdict::pass);
  EXPECT_EQ(verdict(Setback::Kind::encrypted_state, false), Verdict::pass);
  EXPECT_EQ(verdict(Setback::Kind::timed_out, false), Verdict::unknown);
  EXPECT_EQ(verdict(Setback::Kind::killed, false), Verdict::unknown);
  EXPECT_EQ(verdict(Setback::Kind::unreadable, false), Verdict::unknown);
  EXPECT_EQ(verdict(Setback::Kind::not_tried, false), Verdict::unknown);
}

TEST(Scenarios, ThatWereStoredAreExcusedByHowTheirRunEnded) {
  using model::Ending;
  const Attempt pending = attempt(kWhole, Scenario::pending);
  const Attempt good = attempt(kWhole, Scenario::create);
  const auto stored = [&](Ending ending, bool has_graph) {
    auto log =
        std::make_shared<model::Log>(source::load_log(test::unpacked(test::made_up_log(kWhole))));
    if (!has_graph) log->runs[0].phases.clear();
    log->runs[0].ending = ending;
    Attempt made = attempt_of(log, Scenario::create);
    made.is_required = false;
    return made;
  };
  const auto verdict = [&](const Attempt& old, const Attempt& now) {
    return judged({pair_of("db", {pending, old}, {pending, now})}).verdict;
  };
  EXPECT_EQ(verdict(stored(Ending::complete, false), good), Verdict::pass);
  EXPECT_EQ(verdict(stored(Ending::unfinished, true), good), Verdict::pass);
  for (const bool has_graph : {false, true}) {
    for (const Ending ending :
         {Ending::cut, Ending::crash, Ending::provider_crash, Ending::interrupted}) {
      EXPECT_EQ(verdict(stored(ending, has_graph), good), Verdict::unknown) << name_of(ending);
    }
    EXPECT_EQ(verdict(good, stored(Ending::cut, has_graph)), Verdict::unknown);
    EXPECT_EQ(verdict(good, stored(Ending::crash, has_graph)), Verdict::fail);
  }
}

TEST(Scenarios, ThatOnlyTheOldSideHasAreNoPass) {
  const std::vector one{attempt(kWhole, Scenario::pending)};
  const std::vector two{one[0], attempt(kWhole, Scenario::replace)};
  EXPECT_EQ(judged({pair_of("db", two, one)}).verdict, Verdict::unknown);
  EXPECT_EQ(judged({pair_of("db", one, two)}).verdict, Verdict::pass);
}

TEST(Scenarios, OtherThanPendingChangeNoAction) {
  const auto changes_an_action = [](Scenario scenario) {
    const Estate estate = judged(
        {pair_of("db", {attempt_from(test::fixture("gate/terraform-0.12.31-settled"), scenario)},
                 {attempt_from(test::fixture("gate/terraform-1.9.8-replaces"), scenario)})});
    return estate.stacks[0].scenarios.at(0).result.has(check::Check::action_changed);
  };
  EXPECT_TRUE(changes_an_action(Scenario::pending));
  EXPECT_FALSE(changes_an_action(Scenario::replace));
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

TEST(Estate, IsNotInDoubtOverARuleThatIsMeantForAnother) {
  const StackPair db = pair_of("db", {attempt(kWhole)}, {attempt(kWhole)});
  const StackPair app = pair_of("app", {attempt(kOther)}, {attempt(kOther)});
  const StackPair alone{.new_side = db.new_side, .is_alone = true};
  for (const std::string limit : {"stack: dns", "product: opentofu", "versions: '< 0.12'"}) {
    const std::string rules = "rules: [{edge: {from: x.a, to: x.c}, " + limit + "}]";
    EXPECT_EQ(judged({db}, rules).verdict, Verdict::pass) << limit;
    EXPECT_EQ(judged({alone}, rules).verdict, Verdict::unknown) << limit;
  }
  EXPECT_EQ(judged({db, app}, "rules: [{acyclic: true, product: opentofu}]").verdict,
            Verdict::pass);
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

TEST(Estate, AnAddedStackCounts) {
  const Estate estate = judged({{std::nullopt, StackSide{{"db"}, "db", {attempt(kWhole)}}}});
  EXPECT_EQ(estate.stacks[0].grounds.warnings, 1);
  EXPECT_GT(estate.stacks[0].inspection.resources, 0U);
  EXPECT_EQ(estate.status, check::ExitStatus::clean);
}

}  // namespace
}  // namespace tfgd::comparison
