#include <gmock/gmock.h>

#include <string>

#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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

TEST(PinnedRules, NameOnlyWhatExists) {
  const std::string rules = rules_of(fixture("switches/terraform-1.9.8-off-plan"));
  EXPECT_THAT(rules, HasSubstr("from: terraform_data.nat\n      to: terraform_data.net\n"));
  for (const char* off : {"igw", "vpn", "spare", "west"}) EXPECT_THAT(rules, Not(HasSubstr(off)));
}

TEST(PinnedRules, ForThePlanAloneStillNoticeATargetThatIsSwitchedOff) {
  const std::string rules = rules_of(fixture("switches/terraform-1.9.8-partial-plan"));
  EXPECT_THAT(rules, HasSubstr("phase: [plan]\n"));
  EXPECT_EQ(check(fixture("switches/terraform-1.9.8-on-apply"), rules).verdict, "pass");
  EXPECT_EQ(check(fixture("switches/terraform-1.9.8-off-plan"), rules).errors.size(), 2);
}

TEST(PinnedRules, HaveAGlobOnlyWhereAModuleWaitsAsAWhole) {
  const std::string& apply = fixture("layers/terraform-1.9.8-apply");
  const std::string rules = rules_of(apply);
  EXPECT_THAT(
      rules,
      HasSubstr("from: module.upper.**\n      to: module.lower.**\n    phase: [plan, apply]"));
  EXPECT_THAT(rules, Not(HasSubstr("module.upper.terraform_data")));
  EXPECT_THAT(rules, Not(HasSubstr("module.beside.**")));
  EXPECT_THAT(check(apply, rules).words, HasSubstr("rules: 101 passed, 0 failed, 0 skipped"));

  const std::string& destroy = fixture("layers/terraform-1.9.8-destroy");
  EXPECT_THAT(rules_of(destroy),
              HasSubstr("from: module.lower.** (destroy)\n      to: module.upper.** (destroy)"));
  EXPECT_EQ(check(destroy, rules_of(destroy)).verdict, "pass");
}

/// Module b depends on module a, but for the resources of b from `gated` on.
std::string two_modules(int size, int gated) {
  Waits waits{{"module.b (expand)", "module.a (close)"}};
  for (int at = 0; at < size; ++at) {
    const std::string name = ".t.r" + std::to_string(at);
    waits.emplace_back("module.a (close)", "module.a" + name);
    waits.emplace_back("module.b" + name, at < gated ? "module.b (expand)" : "var.x");
  }
  return made_up_log(waits);
}

TEST(PinnedRules, NeverListThePairsOfTwoLargeModules) {
  const std::string log = two_modules(1200, 1200);
  const std::string rules = rules_of(log);
  EXPECT_THAT(check(log, rules).words, HasSubstr("rules: 1 passed, 0 failed, 0 skipped"));
  EXPECT_EQ(check(two_modules(1200, 1199), rules).verdict, "fail");
}

TEST(PinnedRules, HaveNoGlobThatOneResourceBreaks) {
  const std::string log = two_modules(12, 11);
  EXPECT_THAT(check(log, rules_of(log)).words, HasSubstr("rules: 132 passed, 0 failed, 0 skipped"));
}

}  // namespace
}  // namespace tfgd::test
