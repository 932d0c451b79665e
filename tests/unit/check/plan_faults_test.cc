#include <gmock/gmock.h>

#include <string>

#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string& fault(const std::string& name) {
  return fixture("faults/terraform-" + name);
}

Judgement inspect(const std::string& log) {
  return check(log, "");
}

TEST(LostReplacement, IsATriggerThatFiresForAnInstanceThatIsKept) {
  const std::string& log = fault("1.13.5-trigger");
  for (const std::string& side : {log, snapshot_of(log), lean_of(log)}) {
    const Judgement result = inspect(side);
    EXPECT_THAT(result.findings, ElementsAre("error replacement-lost terraform_data.runner"));
    EXPECT_THAT(result.words,
                HasSubstr("fires for terraform_data.runner[11], terraform_data.runner[2], "
                          "terraform_data.runner[34], but"));
  }
}

TEST(LostReplacement, IsNotATriggerThatIsObeyedOrFiresForANewInstance) {
  EXPECT_THAT(inspect(fault("1.14.9-trigger")).findings, IsEmpty());
  EXPECT_THAT(inspect(fixture("reasons/terraform-1.15.5-trigger")).findings, IsEmpty());
}

TEST(LostReplacement, IsInADiffOnlyIfItIsNew) {
  const std::string& lost = fault("1.13.5-trigger");
  const std::string& sound = fault("1.14.9-trigger");
  const auto has_it = testing::Contains("replacement-lost terraform_data.runner");
  EXPECT_THAT(diff(sound, lost).errors, has_it);
  EXPECT_THAT(diff(lost, sound).errors, Not(has_it));
  EXPECT_THAT(diff(lost, lost).errors, IsEmpty());
}

TEST(UnorderedDestruction, IsADependencyThatTheStateLacks) {
  const std::string& log = fault("1.15.5-state-mv");
  for (const std::string& side : {log, snapshot_of(log)}) {
    EXPECT_THAT(inspect(side).findings,
                testing::Contains("warning destroy-unordered terraform_data.network (destroy) -> "
                                  "terraform_data.host (destroy)"));
  }
  EXPECT_THAT(inspect(fault("1.15.5-state-mv-before")).findings, IsEmpty());
}

/// Destroys t.host, which depends on t.net, in these instances of one module.
Judgement destroy_unordered(const std::string& host_key, const std::string& net_key) {
  const std::string log = made_up_log({{"module.m[" + host_key + "].t.host (destroy)", "var.x"},
                                       {"module.m[" + net_key + "].t.net (destroy)", "var.x"}});
  const auto [start, rest] = split_at(log, "Completed graph transform");
  return inspect(start +
                 "2026-01-02T03:04:05.678Z [TRACE] AttachDependenciesTransformer: "
                 "module.m.t.host (expand) depends on [module.m.t.net]\n" +
                 rest);
}

TEST(UnorderedDestruction, IsNotAcrossTheInstancesOfOneModule) {
  EXPECT_EQ(destroy_unordered("0", "0").findings.size(), 1);
  EXPECT_THAT(destroy_unordered("0", "1").findings, IsEmpty());
}

TEST(UnappliedChange, IsAPlannedInstanceThatTargetingRemoves) {
  const std::string& log = fault("1.15.5-target");
  for (const std::string& side : {log, snapshot_of(log), lean_of(log)}) {
    const Judgement result = inspect(side);
    EXPECT_EQ(result.verdict, "pass");
    EXPECT_THAT(result.findings, ElementsAre("warning planned-not-applied terraform_data.worker"));
    EXPECT_THAT(
        result.words,
        HasSubstr(R"(changes terraform_data.worker["b"], terraform_data.worker["c"], but)"));
  }
}

TEST(CheckWithoutRules, RaisesNothingOnHealthyRuns) {
  for (const char* name :
       {"modules/terraform-0.7.13-destroy", "modules/terraform-0.12.31-destroy",
        "modules/terraform-1.15.5-destroy", "keyed/terraform-0.13.7-apply",
        "census/terraform-0.12.31-replace", "census/terraform-1.15.5-replace",
        "census/terraform-1.15.5-destroy-plan", "switches/terraform-1.9.8-saved-apply"}) {
    const Judgement result = inspect(fixture(name));
    EXPECT_EQ(result.verdict, "pass") << name;
    EXPECT_THAT(result.findings, IsEmpty()) << name;
  }
}

TEST(CheckWithoutRules, DoesNotPassALogWithoutResources) {
  EXPECT_EQ(inspect(made_up_log({{"output.x", "var.x"}})).verdict, "unknown");
}

TEST(CheckWithRules, StillFindsThePlansFaults) {
  for (const char* name : {"1.13.5-trigger", "1.15.5-target"}) {
    const Strings found = inspect(fault(name)).findings;
    EXPECT_THAT(found, testing::Not(IsEmpty()));
    EXPECT_EQ(check(fault(name), "rules: [acyclic: true]").findings, found);
  }
}

TEST(FailedVertex, IsShownWithWhatWasStillRunning) {
  EXPECT_THAT(inspect(fixture("reasons/terraform-1.15.5-race")).words,
              HasSubstr("still running, and not waited for: module.logs.terraform_data.grant\n"));
}

}  // namespace
}  // namespace tfgd::test
