#include <gmock/gmock.h>

#include "support/fixtures.h"
#include "support/workspace.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::string allow_loss(const std::string& from, const std::string& to) {
  return "allow: [{check: ordering-lost, from: " + from + ", to: " + to + ", reason: meant}]";
}

const std::string& own_reference(const std::string& name) {
  return fixture("own-reference/terraform-1.9.8-" + name);
}

TEST(AcceptedLoss, CoversTheLossesThatFollowFromIt) {
  const std::string before =
      made_up_log({{"t.dns", "t.app"}, {"t.app", "t.db"}, {"t.db", "t.vpc"}, {"t.vpc", "t.net"}});
  const std::string after =
      made_up_log({{"t.dns", "t.app"}, {"t.app", "t.db"}, {"t.vpc", "t.net"}});
  EXPECT_EQ(diff(before, after, allow_loss("t.db", "t.vpc")).verdict, "pass");
}

TEST(AcceptedLoss, DoesNotCoverAReferenceOfItsOwn) {
  const std::string rules = allow_loss("terraform_data.db", "terraform_data.vpc");
  EXPECT_EQ(diff(own_reference("both"), own_reference("db-dropped"), rules).verdict, "pass");
  EXPECT_THAT(diff(own_reference("both"), own_reference("both-dropped"), rules).errors,
              ElementsAre("ordering-lost terraform_data.app -> terraform_data.vpc"));
  EXPECT_THAT(diff(snapshot_of(own_reference("both")), own_reference("both-dropped"), rules).errors,
              ElementsAre("ordering-lost terraform_data.app -> terraform_data.vpc"));
}

TEST(AcceptedLoss, TellsASharedValueThatChangedFromAReferenceThatWasDropped) {
  const std::string before = made_up_log(
      {{"t.app", "t.db"}, {"t.app", "local.x"}, {"t.db", "local.x"}, {"local.x", "t.vpc"}});
  const std::string emptied = made_up_log(
      {{"t.app", "t.db"}, {"t.app", "local.x"}, {"t.db", "local.x"}, {"t.vpc", "var.y"}});
  const std::string unused = made_up_log({{"t.app", "t.db"}, {"local.x", "t.vpc"}});
  const std::string deleted = made_up_log({{"t.app", "t.db"}, {"t.vpc", "var.y"}});
  const std::string rules = allow_loss("t.db", "t.vpc");
  EXPECT_THAT(diff(before, emptied, rules).errors, IsEmpty());
  EXPECT_THAT(diff(before, unused, rules).errors, ElementsAre("ordering-lost t.app -> t.vpc"));
  EXPECT_THAT(diff(before, deleted, rules).errors, ElementsAre("ordering-lost t.app -> t.vpc"));
}

TEST(AcceptedLoss, CoversNothingWithoutTheUnreducedGraph) {
  const std::string before = made_up_log({{"t.app", "t.db"}, {"t.db", "t.vpc"}});
  const std::string after = made_up_log({{"t.app", "t.db"}, {"t.vpc", "var.x"}});
  EXPECT_THAT(diff(lean_of(before), after, allow_loss("t.db", "t.vpc")).errors,
              ElementsAre("ordering-lost t.app -> t.vpc"));
}

TEST(TurningOff, ScopeDiffersBringsBackTheChangedActions) {
  const std::string& before = fixture("mishaps/terraform-0.12.31-whole-plan");
  const std::string& after = fixture("mishaps/terraform-1.9.8-targeted-replace");
  EXPECT_THAT(diff(before, after).errors, ElementsAre("scope-differs"));
  for (const char* rules : {"checks: {scope-differs: off}", "checks: {scope-differs: warning}",
                            "allow: [{check: scope-differs, reason: meant}]"}) {
    EXPECT_THAT(diff(before, after, rules).errors, Contains(StartsWith("action-changed"))) << rules;
  }
}

TEST(TurningOff, ReversalsBringsBackTheLoss) {
  const std::string before = made_up_log({{"t.a", "t.b"}});
  const std::string after = made_up_log({{"t.b", "t.a"}});
  EXPECT_THAT(diff(before, after, "checks: {ordering-reversed: off}").findings,
              ElementsAre("error ordering-lost t.a -> t.b", "warning ordering-added t.b -> t.a"));
  EXPECT_THAT(
      diff(before, after, "allow: [{check: ordering-reversed, from: t.a, reason: meant}]").findings,
      IsEmpty());
}

class Baseline : public testing::Test {
 protected:
  int run(const std::string& before, const std::string& after, const std::string& flag) {
    return files_.run(
        {files_.write("old", before), files_.write("new", after), flag, files_.path("baseline")});
  }
  Workspace& files() { return files_; }

 private:
  Workspace files_;
};

TEST_F(Baseline, RecordsTheLossesThatWouldBeUncovered) {
  EXPECT_EQ(run(own_reference("both"), own_reference("both-dropped"), "--write-baseline"), 0);
  EXPECT_THAT(files().read("baseline"), HasSubstr(R"("from":"terraform_data.app")"));
  EXPECT_EQ(run(own_reference("both"), own_reference("both-dropped"), "--baseline"), 0);
  EXPECT_THAT(files().output(), Not(HasSubstr("stale")));
}

std::string format_1(const std::string& entry) {
  return R"({"format": "tfgraphdiff-baseline", "format_version": 1, "findings": [)" + entry + "]}";
}

TEST_F(Baseline, OfFormat1AcceptsOnlyWhatItNames) {
  files().write("baseline", format_1(R"({"check": "ordering-lost", "from": "terraform_data.db",
                                         "to": "terraform_data.vpc"})"));
  EXPECT_EQ(run(own_reference("both"), own_reference("db-dropped"), "--baseline"), 0);
  EXPECT_EQ(run(own_reference("both"), own_reference("both-dropped"), "--baseline"), 1);
  EXPECT_THAT(files().output(),
              HasSubstr("terraform_data.app no longer waits for terraform_data.vpc"));
}

TEST_F(Baseline, OfFormat1AcceptsAChangeOfScopeButNotTheReplacementsBehindIt) {
  files().write("baseline", format_1(R"({"check": "scope-differs",
      "change": "the old run covers everything; the new one targets null_resource.app"})"));
  EXPECT_EQ(run(fixture("mishaps/terraform-0.12.31-whole-plan"),
                fixture("mishaps/terraform-1.9.8-targeted-replace"), "--baseline"),
            1);
  EXPECT_THAT(files().output(), HasSubstr("action-changed"));
  EXPECT_THAT(files().output(), Not(HasSubstr("scope-differs")));
}

TEST_F(Baseline, StillAcceptsAFailureOnceTheOldRunHasItToo) {
  const std::string& fails = fixture("mishaps/terraform-1.15.5-one-fails");
  ASSERT_EQ(run(fixture("mishaps/terraform-1.15.5-settled"), fails, "--write-baseline"), 0);
  run(fails, fails, "--baseline");
  EXPECT_THAT(files().output(), Not(HasSubstr("warning  failure")));
  EXPECT_THAT(files().output(), HasSubstr("1 finding suppressed by the baseline"));
}

TEST_F(Baseline, AcceptsOnlyTheInstancesThatItNames) {
  const std::string& before = fixture("modules/terraform-1.9.8-plan");
  const auto replacing = [](const std::string& log, const std::string& key) {
    const std::string address = " change for module.service.null_resource.server" + key;
    return replaced(log, "recorded Create" + address, "recorded DeleteThenCreate" + address);
  };
  const std::string first = replacing(before, "[0]");
  ASSERT_NE(first, before);
  EXPECT_EQ(run(before, first, "--write-baseline"), 0);
  EXPECT_EQ(run(before, first, "--baseline"), 0);
  EXPECT_EQ(run(before, replacing(first, "[1]"), "--baseline"), 1);
  EXPECT_THAT(files().output(),
              HasSubstr("the plan for module.service.null_resource.server[1] changes"));
}

TEST_F(Baseline, DoesNotAcceptAnotherInstanceThatFails) {
  const std::string& passes = fixture("mishaps/terraform-1.15.5-one-fails");
  const std::string both = fixture("mishaps/terraform-1.15.5-both-fail");
  EXPECT_EQ(run(passes, passes, "--write-baseline"), 0);
  EXPECT_EQ(run(passes, both, "--baseline"), 1);
}

}  // namespace
}  // namespace tfgd::test
