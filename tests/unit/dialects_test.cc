// What each release logs: short excerpts, and whole logs of one configuration.

#include <gmock/gmock.h>

#include <algorithm>

#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSubsetOf;
using testing::Not;

const std::string& modules(const std::string& name) {
  return fixture("modules/" + name);
}

TEST(Dump, Of011HasNoTerminator) {
  const PhaseFacts apply = phase_of(R"log(2019/05/16 10:00:00 [INFO] Terraform version: 0.11.14
2019/05/16 10:00:00 [INFO] terraform: building graph: GraphTypeApply
2019/05/16 10:00:00 [TRACE] Graph after step *terraform.DiffTransformer:

null_resource.app - *terraform.NodeApplyableResource
null_resource.database - *terraform.NodeApplyableResource
2019/05/16 10:00:00 [TRACE] Graph after step *terraform.RootTransformer:

null_resource.app - *terraform.NodeApplyableResource
  null_resource.database - *terraform.NodeApplyableResource
null_resource.database - *terraform.NodeApplyableResource
2019/05/16 10:00:00 [DEBUG] Starting graph walk: walkApply
)log",
                                    "apply");
  EXPECT_TRUE(apply.is_whole);
  EXPECT_THAT(apply.steps, ElementsAre("DiffTransformer", "RootTransformer"));
  EXPECT_THAT(apply.edges, ElementsAre("null_resource.app -> null_resource.database"));
}

TEST(Dump, Of113IsOnlyTheLastAndItsDashesAreNoDependency) {
  const PhaseFacts plan = phase_of(R"log(2026-01-02T03:04:05.678Z [INFO]  Terraform version: 1.15.5
2026-01-02T03:04:05.678Z [DEBUG] Building and walking plan graph for NormalMode
2026-01-02T03:04:05.678Z [TRACE] Executing graph transform *terraform.ConfigTransformer
2026-01-02T03:04:05.678Z [TRACE] Executing graph transform *terraform.CloseRootModuleTransformer
2026-01-02T03:04:05.678Z [TRACE] Completed graph transform:
null_resource.app (expand) - *terraform.nodeExpandPlannableResource
root - *terraform.nodeCloseModule
  null_resource.app (expand) - *terraform.nodeExpandPlannableResource
  ------
2026-01-02T03:04:05.678Z [DEBUG] Starting graph walk: walkPlan
)log",
                                   "plan");
  EXPECT_TRUE(plan.is_whole);
  EXPECT_THAT(plan.edges, ElementsAre("root -> null_resource.app"));
}

TEST(Dump, OfARejectedGraphKeepsNamesThatAreSentences) {
  const std::string start = R"log(2026-01-02T03:04:05.678Z [INFO]  Terraform version: 1.15.5
2026-01-02T03:04:05.678Z [DEBUG] building apply graph to check for errors
)log";
  const std::string rejection =
      R"log(2026-01-02T03:04:05.678Z [ERROR] Graph validation failed. Graph:

(execute checks)
  t.a
action.t.x triggered by t.a (apply - before)
  (execute checks)
t.a
  action.t.x triggered by t.a (apply - before)
2026-01-02T03:04:05.678Z [INFO]  backend/local: plan operation completed
)log";
  EXPECT_THAT(phase_of(start + rejection, "apply").edges,
              ElementsAre("(execute checks) -> t.a",
                          "action.t.x triggered by t.a (apply - before) -> (execute checks)",
                          "t.a -> action.t.x triggered by t.a (apply - before)"));

  const std::string unknown = replaced(fixture("action-block/terraform-1.15.5-replace-plan"),
                                       " triggered by ", " set off by ");
  EXPECT_THAT(damage_of(unknown), IsEmpty());
}

TEST(Dump, Of06HasNoTypes) {
  const PhaseFacts plan = phase_of(R"log(2016/03/21 10:00:00 [INFO] Terraform version: 0.6.14
2016/03/21 10:00:00 [TRACE] Graph after step *terraform.ConfigTransformer:

aws_subnet.a
  aws_vpc.main
aws_vpc.main
2016/03/21 10:00:00 [TRACE] Graph after step *terraform.RootTransformer:

aws_subnet.a
  aws_vpc.main
aws_vpc.main
2016/03/21 10:00:00 [DEBUG] Starting graph walk: walkPlan
)log",
                                   "plan");
  EXPECT_THAT(plan.ordering, ElementsAre("aws_subnet.a -> aws_vpc.main"));
}

TEST(Dump, SplitsAtTheLastDash) {
  EXPECT_THAT(phase_of(made_up_log({{R"(a.b["x - *y.z"])", "c.d"}}), "apply").edges,
              Contains(R"(a.b["x - *y.z"] -> c.d)"));
}

TEST(Dump, OfARejectedGraphKeepsItsProviders) {
  EXPECT_THAT(damage_of(fixture("module-close-cycle/terraform-1.8.5-plan")), IsEmpty());
  EXPECT_THAT(damage_of(fixture("rename-cycle/terraform-0.12.31-apply")), IsEmpty());
}

TEST(Run, IsNotStartedByAPluginsBanner) {
  EXPECT_THAT(runs_of(fixture("failure/terraform-0.8.4-apply-passes")),
              ElementsAre("Terraform 0.8.4 apply: input validate refresh plan apply"));
  EXPECT_THAT(runs_of(fixture("mishaps/terraform-0.13.7-apply")),
              ElementsAre("Terraform 0.13.7 apply: validate refresh plan apply"));
}

TEST(Run, OfSeveralIsTheLastWithAGatedGraph) {
  const std::string log =
      modules("terraform-0.11.14-destroy") + fixture("gate/terraform-1.15.5-plan-then-show");
  EXPECT_THAT(runs_of(log),
              ElementsAre("Terraform 0.11.14 destroy: input validate refresh plan-destroy destroy",
                          "Terraform 1.15.5 plan: init validate plan apply",
                          "Terraform 1.15.5 show: init"));
  EXPECT_FALSE(phase_of(log, "apply").is_walked);
}

TEST(Run, WithoutABannerIsToldByItsLines) {
  const auto era = [](const std::string& release) {
    const std::string log = without_lines(modules(release + "-apply"), " version: ");
    EXPECT_EQ(diff(modules(release + "-apply"), log).verdict, "pass") << release;
    return runs_of(log).at(0);
  };
  EXPECT_THAT(era("terraform-0.8.4"), HasSubstr("0.8 or earlier"));
  EXPECT_THAT(era("terraform-0.11.14"), HasSubstr("0.9 to 0.11"));
  EXPECT_THAT(era("terraform-0.12.31"), HasSubstr("Terraform 0.12 "));
  EXPECT_THAT(era("tofu-1.9.1"), HasSubstr("OpenTofu"));
}

TEST(Run, OfAnUnknownReleaseIsReadAsTheNewest) {
  const std::string& known = modules("terraform-1.15.5-apply");
  const Judgement result = diff(known, replaced(known, "version: 1.15.5", "version: 3.0.0"));
  EXPECT_EQ(result.verdict, "pass");
  EXPECT_THAT(result.words, HasSubstr("3.0.0 is newer than any known release"));
}

TEST(Run, OfTestsKeepsTheRunnerOutOfItsWalks) {
  const std::string& log = fixture("mishaps/terraform-1.15.5-test");
  EXPECT_THAT(damage_of(log), IsEmpty());
  EXPECT_THAT(snapshot_of(log), Not(HasSubstr("tftest")));
}

TEST(Shadow, Of07IsNotTakenForTheRealGraph) {
  // The shadow's graph is dumped last, and lacks every destroy ordering between modules.
  EXPECT_THAT(phase_of(modules("terraform-0.7.13-destroy"), "destroy").ordering,
              Contains("module.network.null_resource.subnet (destroy) -> "
                       "module.service.module.balancer.null_resource.lb (destroy)"));
}

TEST(Steps, OnScratchGraphsAreLeftOut) {
  for (const char* name : {"terraform-0.11.14-destroy", "terraform-0.12.31-destroy"}) {
    EXPECT_EQ(
        std::ranges::count(phase_of(modules(name), "destroy").steps, "ProviderConfigTransformer"),
        1)
        << name;
  }
}

TEST(Evals, AreExactInASerialWalk) {
  EXPECT_THAT(phase_of(modules("terraform-0.11.14-apply-serial"), "apply").sequences,
              Contains("provider.null.west (close): EvalCloseProvider"));
}

class OneRelease : public testing::TestWithParam<const char*> {
 protected:
  const std::string& log = modules(std::string(GetParam()) + "-apply");
};

TEST_P(OneRelease, HasTheOrderingOfTheConfiguration) {
  const Strings expected{
      "module.network.null_resource.subnet -> module.network.null_resource.vpc",
      "module.network.null_resource.vpc -> null_resource.account",
      "module.service.module.balancer.null_resource.lb -> module.network.null_resource.subnet",
      "module.service.null_resource.server -> module.service.module.balancer.null_resource.lb",
      "module.service.null_resource.server -> module.service.null_resource.role",
      "null_resource.replica -> module.service.null_resource.server"};
  for (const char* phase : {"plan", "apply"}) {
    Strings ordering = phase_of(log, phase).ordering;
    // 0.7 gives a counted resource a destroy vertex in every graph, in case it shrinks.
    if (std::string(GetParam()) == "terraform-0.7.13") {
      std::erase_if(ordering, [](const std::string& pair) { return pair.ends_with("(destroy)"); });
    }
    EXPECT_EQ(ordering, expected) << phase;
  }
  EXPECT_THAT(damage_of(log), IsEmpty());
}

TEST_P(OneRelease, RaisesNoAlarmAgainstAnyOther) {
  for (const std::string other : kReleases) {
    const Judgement result = diff(log, modules(other + "-apply"));
    EXPECT_EQ(result.verdict, "pass") << other;
    EXPECT_THAT(result.findings, IsEmpty()) << other;
  }
}

INSTANTIATE_TEST_SUITE_P(Modules, OneRelease, testing::ValuesIn(kReleases));

class ParallelAndSerial : public OneRelease {
 protected:
  const std::string& serial = modules(std::string(GetParam()) + "-apply-serial");
};

TEST_P(ParallelAndSerial, ShowNoDifference) {
  const Judgement result = diff(log, serial);
  EXPECT_FALSE(result.differs);
  EXPECT_THAT(result.not_comparable, IsEmpty());
}

TEST_P(ParallelAndSerial, AgreeOnEverySequenceThatIsCertain) {
  for (const char* phase : {"plan", "apply"}) {
    const Strings certain = phase_of(log, phase).sequences;
    EXPECT_THAT(certain, Not(IsEmpty()));
    EXPECT_THAT(certain, IsSubsetOf(phase_of(serial, phase).sequences));
  }
}

INSTANTIATE_TEST_SUITE_P(Modules, ParallelAndSerial,
                         testing::Values("terraform-0.8.4", "terraform-0.11.14",
                                         "terraform-0.12.31", "terraform-0.13.7",
                                         "terraform-1.9.8"));

}  // namespace
}  // namespace tfgd::test
