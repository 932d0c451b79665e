#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "comparison/estate.h"
#include "explain/causes/cause.h"
#include "support/fixtures.h"
#include "support/judge.h"
#include "support/releases.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// "KIND ORIGIN SUBJECT: FINDINGS", for the causes of errors and warnings.
Strings causes_between(std::string_view old_text, std::string_view new_text,
                       bool has_one_configuration = false) {
  const comparison::Estate estate =
      compared(old_text, new_text, {.has_one_configuration = has_one_configuration});
  const explain::Explained& result = estate.stacks.at(0).scenarios.at(0).result;
  Strings lines;
  for (const explain::Cause& cause : result.causes) {
    if (result.findings[cause.findings[0]].severity == check::Severity::info) continue;
    std::string_view subject = cause.subject == kNoName ? "" : result.names()[cause.subject];
    if (cause.kind == explain::Reason::Kind::declaration && subject.empty())
      subject = cause.words.at(0);
    lines.push_back(fmt::format("{} {}{}{}: {}", name_of(cause.kind), name_of(cause.origin),
                                subject.empty() ? "" : " ", subject, cause.findings.size()));
  }
  return lines;
}

Strings causes_in(const std::string& before, const std::string& after) {
  return causes_between(fixture(before), fixture(after));
}

TEST(Causes, ADroppedReferenceUnderOneReleaseIsTheConfigurations) {
  for (const std::string release : kReleasesWithLoss) {
    if (release == "terraform-0.8.4") continue;  // Its plan has no references.
    EXPECT_THAT(
        causes_in("modules/" + release + "-apply", "modules-lost/" + release + "-apply"),
        ElementsAre("references configuration module.service.module.balancer.null_resource.lb: 1"))
        << release;
  }
}

TEST(Causes, ADroppedReferenceBetweenReleasesIsNeverBlamedOnEither) {
  for (const std::string release : kReleasesWithLoss) {
    if (release == "terraform-1.9.8") continue;
    EXPECT_THAT(causes_in("modules/terraform-1.9.8-apply", "modules-lost/" + release + "-apply"),
                ElementsAre(HasSubstr(" unknown")))
        << release;
  }
}

TEST(Causes, OfOneConfigurationAreTheEnginesUnlessTheProductDiffers) {
  const std::string& before = fixture("modules/terraform-1.9.8-apply");
  const auto causes = [&](const std::string& release) {
    return causes_between(before, fixture("modules-lost/" + release + "-apply"), true);
  };
  EXPECT_THAT(causes("terraform-1.15.5"), ElementsAre(HasSubstr("references engine")));
  EXPECT_THAT(causes("terraform-1.9.8"), ElementsAre(HasSubstr("references unknown")));
  EXPECT_THAT(causes("tofu-1.11.5"), ElementsAre(HasSubstr("references unknown")));
}

TEST(Causes, WithoutAVersionThereIsNoOrigin) {
  EXPECT_THAT(
      causes_between(
          without_lines(fixture("modules/terraform-1.9.8-apply"), "Terraform version"),
          without_lines(fixture("modules-lost/terraform-1.9.8-apply"), "Terraform version")),
      ElementsAre(HasSubstr("references unknown")));
}

TEST(Causes, LeanSnapshotsGiveNoOrigin) {
  EXPECT_THAT(causes_between(lean_of(fixture("modules/terraform-1.9.8-apply")),
                             lean_of(fixture("modules-lost/terraform-1.15.5-apply"))),
              ElementsAre(HasSubstr(" unknown")));
}

TEST(Causes, TheSameReferencesOrderedDifferentlyAreTheEngines) {
  EXPECT_THAT(
      causes_in("replace-flipped/terraform-0.12.31-apply", "replace-flipped/terraform-1.8.5-apply"),
      ElementsAre("step engine: 1"));
}

TEST(Causes, AnInheritedFlagExplainsTheReversalAndTheAction) {
  const std::string plain = "inherited-flag/terraform-1.15.5-plan-before";
  const std::string flagged = "inherited-flag/terraform-1.15.5-plan";
  const auto expected = ElementsAre("create-before-destroy configuration null_resource.pool: 2");
  EXPECT_THAT(causes_in(plain, flagged), expected);
  EXPECT_THAT(causes_in(flagged, plain), expected);
}

TEST(Causes, ALateReadExplainsWhatUsesItsValue) {
  EXPECT_THAT(
      causes_in("read-deferred/terraform-0.13.7-plan", "read-deferred/terraform-1.3.9-plan"),
      Contains("late-read engine data.null_data_source.policy: 2"));
}

TEST(Causes, AnApplyGraphAloneDoesNotTellOfReferences) {
  EXPECT_THAT(causes_between(made_up_log({{"t.a", "t.b"}}),
                             made_up_log({{"t.a", "var.x"}, {"t.b", "var.x"}})),
              ElementsAre("step unknown t.a: 1"));
}

TEST(Causes, AreAtTheLastVertexThatIsStillReached) {
  const Waits before{
      {"t.a", "local.x"}, {"local.x", "var.ids"}, {"t.b", "var.ids"}, {"var.ids", "t.c"}};
  const Waits after{
      {"t.a", "local.y"}, {"local.y", "var.ids"}, {"t.b", "var.ids"}, {"t.c", "var.z"}};
  EXPECT_THAT(causes_between(made_up_log(before), made_up_log(after)),
              ElementsAre("step unknown var.ids: 2"));
}

TEST(Causes, ResourcesWithLikeNeighboursAreStillApart) {
  const Waits before{{"t.a", "t.c"}, {"t.b", "t.c"}};
  const Waits after{{"t.a", "var.x"}, {"t.b", "var.x"}, {"t.c", "var.x"}};
  EXPECT_THAT(causes_between(made_up_log(before), made_up_log(after)),
              ElementsAre("step unknown t.a: 1", "step unknown t.b: 1"));
}

TEST(Causes, ANewModuleIsOne) {
  const Waits before{{"t.a", "t.b"}};
  const Waits after{{"t.a", "t.b"},
                    {"module.m.t.c", "var.x"},
                    {"module.m.module.n.t.d", "var.x"},
                    {"t.e", "var.x"}};
  EXPECT_THAT(causes_between(made_up_log(before), made_up_log(after)),
              ElementsAre("declaration unknown module.m: 2", "declaration unknown t.e: 1"));
}

TEST(Causes, OneConfigurationIsNeverBlamed) {
  for (const auto& [before, after] :
       Waits{{"module-close-cycle/terraform-1.7.5-plan", "module-close-cycle/terraform-1.8.5-plan"},
             {"early-read/terraform-0.12.31-apply", "early-read/terraform-0.13.7-apply"},
             {"through-empty-count/terraform-1.5.7-apply",
              "through-empty-count/terraform-1.7.5-apply"},
             {"rename-cycle/terraform-0.11.14-apply", "rename-cycle/terraform-0.12.31-apply"}}) {
    const Strings causes = causes_in(before, after);
    EXPECT_FALSE(causes.empty()) << before;
    EXPECT_THAT(causes, Each(Not(HasSubstr("configuration")))) << before;
  }
}

}  // namespace
}  // namespace tfgd::test
