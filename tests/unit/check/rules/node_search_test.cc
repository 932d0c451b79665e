#include <gmock/gmock.h>

#include <string>

#include "support/rules.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// What `node` and `no_node` say of one name: they must disagree.
std::string presence(const std::string& name, const std::string& log,
                     const std::string& keys = "") {
  const std::string verdicts = check_switches(keys + "node: '" + name + "'", log).verdict + " " +
                               check_switches(keys + "no_node: '" + name + "'", log).verdict;
  if (verdicts == "pass fail") return "present";
  return verdicts == "fail pass" ? "absent" : verdicts;
}

TEST(NodeRule, NeedsAnInstance) {
  EXPECT_EQ(presence("@igw", "on-apply"), "present");
  EXPECT_EQ(presence("@igw", "off-plan"), "absent");
  EXPECT_EQ(presence("@igw", "off-plan", "phase: plan, "), "absent");
  EXPECT_EQ(presence("@igw", "off-plan", "existing: false, "), "present");
  EXPECT_THAT(check_switches("node: @igw", "off-plan").words, HasSubstr("igw is switched off"));
  EXPECT_EQ(check_switches("optional: true, node: @igw", "off-plan").verdict, "unknown");
}

TEST(NodeRule, SeesWhatIsUnchanged) {
  for (const char* log : {"partial-plan", "saved-apply"}) {
    EXPECT_EQ(presence("@net", log), "present") << log;
    EXPECT_EQ(presence("@vpn", log), "absent") << log;
    EXPECT_EQ(presence("module.east", log), "present") << log;
    EXPECT_EQ(presence("@net", log, "phase: apply, "), "absent") << log;
  }
}

TEST(NodeRule, SeesAnUnchangedInstanceOnlyInAPlan) {
  EXPECT_EQ(presence("@igw[0]", "partial-plan"), "present");
  EXPECT_EQ(presence("@igw[1]", "partial-plan"), "absent");
  EXPECT_EQ(check_switches("no_node: '@igw[0]'", "saved-apply").verdict, "unknown");
}

TEST(NodeRule, DoesNotTakeTheUntargetedForAbsent) {
  EXPECT_EQ(check_switches("no_node: @nat", "targeted-plan").verdict, "unknown");
  EXPECT_EQ(check_switches("no_node: @net", "targeted-plan").verdict, "fail");
}

TEST(NodeRule, TakesAModulesAddressForTheModule) {
  EXPECT_EQ(presence("module.east", "off-plan"), "present");
  EXPECT_EQ(presence("**.module.east", "off-plan"), "present");
  EXPECT_EQ(presence("module.eas", "off-plan"), "absent");
  EXPECT_EQ(presence("module.spare", "off-plan"), "absent");
  EXPECT_EQ(presence("module.spare", "off-plan", "existing: false, "), "present");
  EXPECT_EQ(presence("module.naming", "off-plan"), "present");
  EXPECT_THAT(check_switches("no_node: 'module.*st'", "on-apply").errors,
              ElementsAre("rule r module.east", "rule r module.west"));
}

TEST(NodeRule, FindsModulesInEveryRelease) {
  for (const std::string release : {"0.7.13", "0.11.14", "0.12.31", "1.15.5"}) {
    const std::string& log = fixture("modules/terraform-" + release + "-apply");
    EXPECT_THAT(check_rule("no_node: module.service.module.balancer", log).errors,
                ElementsAre("rule r module.service.module.balancer"));
    EXPECT_EQ(verdict_of("no_node: module.balancer", log), "pass");
  }
  EXPECT_EQ(
      verdict_of("no_node: module.network (destroy)", fixture("modules/terraform-1.15.5-apply")),
      "pass");
  EXPECT_EQ(
      verdict_of("no_node: module.network (destroy)", fixture("modules/terraform-1.15.5-destroy")),
      "fail");
}

TEST(NodeRule, TellsAModulesInstancesApart) {
  const std::string& log = fixture("keyed/terraform-1.9.8-apply");
  EXPECT_EQ(verdict_of(R"(node: 'module.cell["blue"]')", log), "pass");
  EXPECT_EQ(verdict_of(R"(no_node: 'module.cell["red"]')", log), "pass");
  EXPECT_THAT(check_rule("no_node: module.cell", log).errors, ElementsAre("rule r module.cell"));
}

TEST(NoNodeRule, FindsAVertexByItsLoggedName) {
  EXPECT_EQ(check_switches(R"(no_node: 'provider["terraform.io/builtin/terraform"]')", "off-plan")
                .verdict,
            "fail");
}

}  // namespace
}  // namespace tfgd::test
