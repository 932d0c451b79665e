#include <gmock/gmock.h>

#include "support/judge.h"
#include "support/rules.h"

namespace tfgd::test {
namespace {

using testing::HasSubstr;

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

TEST(Rule, SpeaksOfExistingResourcesWhateverItsPhase) {
  const auto verdict = [](const std::string& keys) {
    return check_switches(keys + ", edge: {from: @nat, to: @igw}", "off-plan").verdict;
  };
  EXPECT_EQ(verdict("phase: plan"), "fail");
  EXPECT_EQ(verdict("phase: [validate, plan]"), "fail");
  EXPECT_EQ(verdict("phase: [plan, apply]"), "fail");
  EXPECT_EQ(verdict("phase: plan, existing: false"), "pass");
  EXPECT_EQ(verdict("existing: false"), "pass");
}

TEST(Rule, KnowsTheResourcesThatASavedPlanLeavesAlone) {
  const Judgement result = check_switches("edge: {from: @nat, to: @net}", "saved-apply");
  EXPECT_EQ(result.verdict, "unknown");
}

TEST(Rule, OnALeanSnapshotIsJudgedAsOnItsLog) {
  for (const std::string name : {"on-apply", "partial-plan", "saved-apply"}) {
    const std::string lean = lean_of(fixture("switches/terraform-1.9.8-" + name));
    for (const char* rule :
         {"edge: {from: @nat, to: @net}", "edge: {from: @net, to: @nat}", "no_node: @vpn",
          "no_node: '@igw[0]'", "node: module.east", "order: [@net, @igw, @nat]", "acyclic: true",
          "edge: {from: '@function_*', to: '@policy_*', any: true}",
          "phase: plan, no_edge: {from: @nat, to: @net}"}) {
      EXPECT_EQ(check_rule(replaced(rule, "@", "terraform_data."), lean).errors,
                check_switches(rule, name).errors)
          << name << ": " << rule;
    }
  }
}

TEST(Rule, FailsOnALeanSnapshotIfItNeedsMore) {
  const std::string lean = lean_of(fixture("switches/terraform-1.9.8-off-plan"));
  for (const char* rule :
       {"no_node: var.on", "optional: true, no_edge: {from: output.prefix, to: @net}",
        "no_edge: {from: @net, to: @nat, direct: true}", "step: Reference, no_node: a.b",
        "evals: {node: @net, lacks: EvalApply}", "existing: false, no_node: @vpn",
        "edge: {from: @nat, to: @igw}"}) {
    const Judgement result = check_rule(replaced(rule, "@", "terraform_data."), lean);
    EXPECT_EQ(result.verdict, "fail") << rule;
    EXPECT_THAT(result.words, HasSubstr("a lean snapshot")) << rule;
  }
}

}  // namespace
}  // namespace tfgd::test
