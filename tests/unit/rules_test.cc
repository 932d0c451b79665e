#include <gmock/gmock.h>

#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string kChain = made_up_log(
    {{"t.app", "local.url"}, {"local.url", "t.db"}, {"t.db", "t.net"}, {"t.logs", "var.x"}});

Judgement check_rule(const std::string& rule, const std::string& log = kChain) {
  return check(log, "rules:\n  - {name: r, " + rule + "}\n");
}

std::string verdict_of(const std::string& rule, const std::string& log = kChain) {
  return check_rule(rule, log).verdict;
}

std::string refusal_of(const std::string& file) {
  return error_of([&] { check(kChain, file); });
}

TEST(EdgeRule, HoldsByAnyPathUnlessDirect) {
  EXPECT_EQ(verdict_of("edge: {from: t.app, to: t.net}"), "pass");
  EXPECT_EQ(verdict_of("edge: {from: t.db, to: t.net, direct: true}"), "pass");
  EXPECT_THAT(check_rule("edge: {from: t.app, to: t.db, direct: true}").words,
              HasSubstr("only through: t.app -> local.url -> t.db"));
}

TEST(EdgeRule, SaysWhatHoldsInstead) {
  const Judgement result = check_rule("edge: {from: t.db, to: t.app}");
  EXPECT_THAT(result.errors, ElementsAre("rule r t.db -> t.app"));
  EXPECT_THAT(result.words, HasSubstr("the reverse holds"));
  EXPECT_THAT(result.words, HasSubstr("it waits for t.net"));
}

TEST(EdgeRule, NeedsEveryPairOfItsGlobs) {
  EXPECT_THAT(check_rule("edge: {from: 't.*', to: t.net}").errors,
              ElementsAre("rule r t.logs -> t.net"));
}

TEST(EdgeRule, PairsWhatItsEndsCapture) {
  const std::string rule = "edge: {from: 'module.{m}.t.app', to: 'module.{m}.t.db'}";
  const auto with_b_waiting_for = [](const std::string& db) {
    return made_up_log(
        {{"module.a.t.app", "module.a.t.db"}, {"module.b.t.app", db}, {"module.b.t.db", "var.x"}});
  };
  EXPECT_EQ(verdict_of(rule, with_b_waiting_for("module.b.t.db")), "pass");
  EXPECT_THAT(check_rule(rule, with_b_waiting_for("module.a.t.db")).errors,
              ElementsAre("rule r module.b.t.app -> module.b.t.db"));
}

TEST(NoEdgeRule, PrintsTheOffendingPath) {
  EXPECT_EQ(verdict_of("no_edge: {from: t.net, to: 't.*'}"), "pass");
  EXPECT_THAT(check_rule("no_edge: {from: t.app, to: t.net}").words,
              HasSubstr("t.app -> local.url -> t.db -> t.net"));
}

TEST(OrderRule, ListsWhatRunsFirstFirst) {
  EXPECT_EQ(verdict_of("order: [t.net, t.db, t.app]"), "pass");
  EXPECT_THAT(check_rule("order: [t.net, t.app, t.db]").errors,
              ElementsAre("rule r t.db -> t.app"));
}

TEST(OrderRule, ReachesPastANameThatThePhaseLacks) {
  // The apply graph prepares t.db, but has nothing to do to it.
  const std::string rule = "order: [t.net, t.db, t.app]";
  EXPECT_EQ(verdict_of(rule, made_up_log({{"t.app", "t.db (expand)"}, {"t.db (expand)", "t.net"}})),
            "pass");
  EXPECT_THAT(
      check_rule(rule, made_up_log({{"t.app", "var.x"}, {"t.db (expand)", "t.net"}})).errors,
      ElementsAre("rule r t.app -> t.net"));
}

TEST(NodeRule, AsksForPresenceOrAbsence) {
  EXPECT_EQ(verdict_of("node: local.url"), "pass");
  EXPECT_EQ(verdict_of("no_node: t.cache"), "pass");
  EXPECT_EQ(verdict_of("no_node: t.db"), "fail");
  EXPECT_EQ(verdict_of("no_node: '** (destroy)'", fixture("replace-flipped/terraform-1.9.8-apply")),
            "fail");
}

TEST(AcyclicRule, FailsOnACycle) {
  EXPECT_EQ(verdict_of("acyclic: true"), "pass");
  EXPECT_THAT(check_rule("acyclic: true", fixture("rename-cycle/terraform-0.12.31-apply")).words,
              HasSubstr("r: there is a cycle"));
}

TEST(EvalsRule, ChecksOrderAndAbsence) {
  const std::string& log = fixture("modules/terraform-0.11.14-apply-serial");
  const std::string rule = "phase: apply, evals: {node: null_resource.account, ";
  EXPECT_EQ(verdict_of(rule + "contains: [EvalApply, EvalApplyPost], lacks: EvalRefresh}", log),
            "pass");
  EXPECT_THAT(check_rule(rule + "contains: [EvalApplyPost, EvalApply]}", log).words,
              HasSubstr("does not run EvalApply after EvalApplyPost"));
  EXPECT_THAT(check_rule(rule + "lacks: EvalAply}", log).words,
              HasSubstr("the nearest is EvalApply"));
}

TEST(Rule, ThatMatchesNothingFailsWithTheNearestName) {
  EXPECT_THAT(check_rule("no_edge: {from: t.ap, to: t.db}").words,
              HasSubstr("t.ap matches nothing; the nearest name is t.app"));
  EXPECT_EQ(verdict_of("optional: true, no_edge: {from: t.ap, to: t.db}"), "unknown");
}

TEST(Rule, ThatNeedsAMissingLayerFails) {
  const std::string rule =
      "step: ReferenceTransformer, edge: {from: null_resource.dns, to: null_resource.app}";
  EXPECT_EQ(verdict_of(rule, fixture("basic/terraform-1.15.5-apply")), "pass");
  EXPECT_THAT(check_rule(rule, fixture("basic/terraform-1.15.5-apply-untraced")).words,
              HasSubstr("TF_GRAPH_TRACE=1"));
}

TEST(Rule, AppliesOnlyWhereItSays) {
  const std::string broken = ", edge: {from: t.net, to: t.db}";
  EXPECT_EQ(verdict_of("versions: '>= 1.0, <= 1.9'" + broken), "fail");
  EXPECT_EQ(verdict_of("versions: '< 1.9'" + broken), "unknown");
  EXPECT_EQ(verdict_of("product: opentofu" + broken), "unknown");
  EXPECT_EQ(verdict_of("phase: destroy" + broken), "unknown");
  EXPECT_EQ(verdict_of("severity: warning" + broken), "pass");
}

TEST(Rule, InADiffSaysWhetherItHeldBefore) {
  const std::string lost = made_up_log({{"t.app", "var.x"}, {"t.db", "t.net"}});
  EXPECT_THAT(diff(kChain, lost, "rules: [edge: {from: t.app, to: t.db}]").words,
              HasSubstr("the rule held on the old log"));
}

TEST(Policy, ChangesSeveritiesAndAllowsFindings) {
  const std::string before = made_up_log({{"t.a", "t.b"}});
  const std::string after = made_up_log({{"t.a", "var.x"}, {"t.b", "var.x"}});
  EXPECT_THAT(diff(before, after, "checks: {ordering-lost: warning}").findings,
              ElementsAre("warning ordering-lost t.a -> t.b"));
  EXPECT_THAT(
      diff(before, after, "allow: [{check: ordering-lost, from: 't.*', reason: known}]").findings,
      IsEmpty());

  const Judgement other =
      diff(before, after, "allow: [{check: ordering-lost, from: t.b, reason: known}]");
  EXPECT_EQ(other.verdict, "fail");
  EXPECT_THAT(other.words, HasSubstr("rules.yaml:1: allow ordering-lost"));
}

TEST(RuleFile, IsReadHoweverItIsWritten) {
  EXPECT_THAT(check(kChain, R"(# Shared parts.
---
x-strict: &strict
  severity: error
  phase: [plan, apply]
rules:
  - <<: *strict
    name: "block"   # a comment
    edge:
      from: &net t.net
      to: 't.db'
  - {name: flow, no_edge: {from: t.db, to: *net}}
)")
                  .errors,
              ElementsAre("rule block t.net -> t.db", "rule flow t.db -> t.net"));
}

TEST(RuleFile, WithAMistakeIsRefusedAtItsLineAndColumn) {
  const Waits cases{
      {"rules:\n  - edg: {from: a.b, to: c.d}\n", "rules.yaml:2:5: "},
      {"rules:\n  - edge: [a.b, c.d]\n", "rules.yaml:2:11: "},
      {"rules:\n  - node: a.b\n    node: c.d\n", "rules.yaml:3:5: "},
      {"rules:\n  - node: a.b\n    no_node: c.d\n", "rules.yaml:2:11: "},
      {"rules:\n  - {node: a.b, phase: aply}\n", "rules.yaml:2:24: "},
      {"rules:\n  - {node: a.b, versions: '> 2, < 1'}\n", "rules.yaml:2:27: "},
      {"rules: []\n", "rules.yaml:1:8: "},
      {"rules: [\n", "rules.yaml:"},
      {"# nothing\n", "rules.yaml"},
      {"checks: {incomplete-log: warning}\n", "rules.yaml:1:26: "},
      {"allow: [{check: incomplete-log, reason: x}]\n", "rules.yaml:1:17: "},
      {"allow: [{check: cycle}]\n", "rules.yaml:1:9: "},
  };
  for (const auto& [file, place] : cases) EXPECT_THAT(refusal_of(file), StartsWith(place)) << file;
}

TEST(RuleFile, ThatIsNoYamlIsRefusedWithTheLikelyCause) {
  EXPECT_THAT(refusal_of("rules:\n\t- node: a.b\n"), HasSubstr("not tabs"));
  EXPECT_THAT(refusal_of("rules:\n  - node: *.b\n"), HasSubstr("needs quotes"));
  EXPECT_THAT(refusal_of("```yaml\nrules: [node: a.b]\n```\n"), HasSubstr("Markdown fence"));
}

TEST(RuleFile, ThatIsTooDeepOrExpandsWithoutBoundIsRefused) {
  EXPECT_THAT(refusal_of("rules: " + std::string(100'000, '[')), HasSubstr("deep"));
  std::string bomb = "x-0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    const std::string last = "*a" + std::to_string(level - 1);
    bomb += replaced("x-N: &aN [L, L, L, L, L, L, L, L]\n", "N", std::to_string(level));
    bomb = replaced(bomb, "L", last);
  }
  EXPECT_THAT(refusal_of(bomb + "rules: *a11\n"), HasSubstr("aliases"));
  EXPECT_THAT(refusal_of("rules: &self [*self]\n"), StartsWith("rules.yaml:"));
}

TEST(PinnedRules, PassOnEveryReleaseAndFailOnALoss) {
  for (const std::string source : {"terraform-0.8.4", "terraform-0.12.31", "tofu-1.11.5"}) {
    const std::string rules = rules_of(fixture("modules/" + source + "-apply"));
    for (const std::string release : kReleases) {
      EXPECT_EQ(check(fixture("modules/" + release + "-apply"), rules).verdict, "pass")
          << source << " on " << release;
    }
    EXPECT_EQ(check(fixture("modules-lost/terraform-1.9.8-apply"), rules).verdict, "fail");
  }
}

TEST(PinnedRules, PassOnTheirOwnLog) {
  for (const char* name : {"keyed/terraform-1.9.8-apply", "modules/terraform-0.12.31-destroy",
                           "gate/terraform-0.12.31-shrink"}) {
    EXPECT_EQ(check(fixture(name), rules_of(fixture(name))).verdict, "pass") << name;
  }
}

}  // namespace
}  // namespace tfgd::test
