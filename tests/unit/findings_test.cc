#include <gmock/gmock.h>

#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

Judgement diff_waits(const Waits& before, const Waits& after) {
  return diff(made_up_log(before), made_up_log(after));
}

/// Two Terraform logs from one folder of fixtures.
Judgement diff_in(const std::string& folder, const std::string& before, const std::string& after) {
  return diff(fixture(folder + "/terraform-" + before), fixture(folder + "/terraform-" + after));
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
  EXPECT_THAT(result.findings, ElementsAre(StartsWith("warning instance-ordering-lost")));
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

TEST(Verdict, IsUnknownWhenNoGatedPhaseIsShared) {
  const std::string& apply = fixture("mishaps/terraform-1.15.5-targeted-apply");
  EXPECT_EQ(diff(fixture("mishaps/terraform-0.13.7-targeted-plan"), apply).verdict, "unknown");
}

TEST(Cycle, IsOnlyAFindingIfItIsNew) {
  EXPECT_THAT(diff_in("rename-cycle", "0.11.14-apply", "0.12.31-apply").errors,
              ElementsAre("cycle null_resource.old_key (destroy)"));
  EXPECT_THAT(diff_in("rename-cycle", "0.12.31-apply", "0.12.31-apply").errors, IsEmpty());
}

TEST(Failure, NamesTheVertexAndWhatItSkipped) {
  for (const std::string version : {"0.8.4", "0.11.14", "1.9.8"}) {
    const Judgement result = diff_in("failure", "0.11.14-apply-passes", version + "-apply-fails");
    EXPECT_THAT(result.errors, ElementsAre("failure null_resource.database")) << version;
    EXPECT_THAT(result.words, HasSubstr("skipped: null_resource.app")) << version;
  }
}

TEST(Failure, ThatTheOldRunHadTooIsNotNew) {
  EXPECT_THAT(diff_in("failure", "0.8.4-apply-fails", "1.9.8-apply-fails").errors, IsEmpty());
  EXPECT_THAT(diff_in("mishaps", "1.5.7-invalid-input", "1.15.5-invalid-input").errors, IsEmpty());
}

TEST(Failure, IsNotHiddenByAnotherInstanceThatFailedBefore) {
  EXPECT_THAT(diff_in("mishaps", "1.15.5-one-fails", "1.15.5-both-fail").errors,
              ElementsAre("failure null_resource.server[1]"));
}

TEST(Failure, NeedsNoErrorLine) {
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-rejected-move").errors,
              Contains("failure unfinished"));
  EXPECT_THAT(
      diff(fixture("modules/terraform-0.12.31-plan"), fixture("gate/terraform-1.9.8-build-aborted"))
          .errors,
      ElementsAre(StartsWith("failure")));
}

TEST(Failure, IncludesAnInterrupt) {
  for (const std::string version : {"0.13.7", "1.15.5"}) {
    EXPECT_THAT(diff_in("mishaps", "0.13.7-apply", version + "-interrupted").errors,
                Contains("failure interrupted"));
  }
}

TEST(Failure, IncludesACrash) {
  const std::string& log = fixture("basic/terraform-0.11.14-apply");
  const std::string crashed =
      split_at(log, "[walkApply] Exiting eval tree: null_resource.app").first +
      "panic: runtime error: index out of range\n\ngoroutine 7 [running]:\n";
  EXPECT_THAT(diff(log, crashed).errors, ElementsAre("failure crash"));
}

TEST(Failure, IncludesACrashAfterTheWalkButNotAnotherProgramsPanic) {
  const std::string& log = fixture("basic/terraform-1.9.8-apply");
  const std::string panic = "panic: nil map\n\ngoroutine 1 [running]:\n";
  EXPECT_THAT(
      diff(log, log + panic + "github.com/hashicorp/terraform/internal/command.Run()\n").errors,
      ElementsAre("failure crash"));
  EXPECT_THAT(diff(log, log + panic + "example.com/stack/test.TestStack()\n").errors, IsEmpty());
  EXPECT_THAT(diff(log, log + "fatal error: An error occurred (403)\n").errors, IsEmpty());
}

TEST(Failure, IsNotHiddenByALaterGraphCommand) {
  const std::string& passes = fixture("failure/terraform-1.9.8-apply-passes");
  const std::string graph =
      replaced(split_at(passes, "Starting graph walk: walkPlan").first, R"("apply")", R"("graph")");
  EXPECT_THAT(diff(passes, fixture("failure/terraform-1.9.8-apply-fails") + graph).errors,
              ElementsAre("failure null_resource.database"));
}

TEST(Failure, IncludesAGraphCommandThatStopsEarly) {
  const std::string& plan = fixture("gate/terraform-0.12.31-flipped-plan");
  const std::string& graph = fixture("gate/terraform-0.12.31-flipped-graph");
  EXPECT_THAT(
      diff(plan + graph, plan + split_at(graph, "building graph: GraphTypeApply").first).errors,
      ElementsAre("failure later run"));
}

TEST(Failure, OfALaterRunIsNotHiddenByAnEarlierOne) {
  const std::string& good = fixture("module-close-cycle/terraform-1.7.5-plan");
  const std::string appended = good + fixture("module-close-cycle/terraform-1.8.5-plan");
  EXPECT_THAT(diff(good, appended).errors, ElementsAre("failure later run"));
  EXPECT_THAT(diff(good, appended + good).errors, IsEmpty());
}

TEST(Plan, ThatNewlyReplacesIsAnError) {
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-settled").errors, IsEmpty());
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-replaces").errors,
              Contains("action-changed null_resource.network"));
}

TEST(Plan, ThatWasSavedCountsForItsApply) {
  EXPECT_THAT(diff_in("mishaps", "1.15.5-settled", "1.15.5-saved-replace").errors,
              ElementsAre("action-changed null_resource.network"));
}

TEST(Plan, IsJoinedWhenAFlagNamesIt) {
  const std::string& log = fixture("mishaps/terraform-1.15.5-saved-replace");
  const std::string flagged =
      replaced(log, R"("apply", "p")", R"("graph", "-plan=./p", "-draw-cycles")");
  EXPECT_THAT(flagged, HasSubstr("-draw-cycles"));
  EXPECT_THAT(runs_of(flagged).back(), HasSubstr("validate plan apply"));
}

TEST(Plan, DoesNotCountForTheApplyOfAnother) {
  const std::string& log = fixture("mishaps/terraform-1.15.5-saved-replace");
  EXPECT_THAT(runs_of(replaced(log, "-out=p", "-out=other")).back(), Not(HasSubstr(" plan")));
}

TEST(Plan, OfAnotherStackUnderTheSameNameIsPassedOver) {
  const std::string& log = fixture("mishaps/terraform-1.15.5-saved-replace");
  const std::size_t apply = log.rfind('\n', log.rfind("Terraform version")) + 1;
  const std::string plan = log.substr(0, apply);
  const std::string settled =
      replaced(fixture("mishaps/terraform-1.15.5-settled"), R"("plan"})", R"("plan", "-out=p"})");
  for (const std::string& other :
       {replaced(settled, "null_resource.", "other_resource."),
        replaced(settled, R"("terraform", )", R"("terraform", "-chdir=stage", )")}) {
    EXPECT_THAT(diff(settled, plan + other + log.substr(apply)).errors,
                ElementsAre("action-changed null_resource.network"));
  }
}

TEST(Plan, WithLinesLostCannotHideAReplacement) {
  const std::string& settled = fixture("mishaps/terraform-1.15.5-settled");
  const std::string& replaces = fixture("mishaps/terraform-1.15.5-saved-replace");
  const auto torn = [](const std::string& log) {
    const auto [head, rest] = split_at(log, R"(Re-validating config for "null_resource.network")");
    return head +
           split_at(rest, R"x("null_resource.network (expand)": dynamic subgraph completed)x")
               .second;
  };
  EXPECT_THAT(diff(settled, torn(replaces)).errors, ElementsAre("incomplete-log new log"));
  EXPECT_THAT(diff(torn(settled), replaces).errors, ElementsAre("incomplete-log old log"));
}

TEST(Plan, FollowsAnInstanceThatLeavesItsResource) {
  EXPECT_THAT(diff_in("split", "1.5.7-destroy-before", "1.5.7-destroy-plan").findings,
              Not(Contains(HasSubstr("action-changed"))));
}

TEST(Scope, MustBeTheSame) {
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-targeted").errors,
              ElementsAre("scope-differs"));
}

TEST(Scope, LeavesResourcesOutWithoutRemovingThem) {
  EXPECT_THAT(diff_in("mishaps", "0.13.7-targeted-plan", "1.15.5-targeted-plan").findings,
              Not(Contains(HasSubstr("resource-"))));
  EXPECT_THAT(diff_in("mishaps", "1.15.5-targeted-plan", "1.15.5-targeted-apply").findings,
              IsEmpty());
}

TEST(Shadow, ThatNewlyDisagreesWarns) {
  const std::string& log = fixture("basic/terraform-0.8.4-apply");
  EXPECT_THAT(diff(log, replaced(log, "[INFO] Shadow graph success!",
                                 "[ERROR] Shadow graph error: 1 error"))
                  .findings,
              ElementsAre("warning shadow-mismatch"));
}

TEST(Layer, ThatALogLacksIsNotComparable) {
  const Judgement result = diff_in("basic", "1.15.5-apply", "1.15.5-apply-untraced");
  EXPECT_EQ(result.verdict, "pass");
  EXPECT_THAT(result.not_comparable, Contains("apply steps"));
  EXPECT_FALSE(result.differs);
}

}  // namespace
}  // namespace tfgd::test
