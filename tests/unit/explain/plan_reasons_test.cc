#include <fmt/core.h>
#include <gmock/gmock.h>

#include "explain/reasons.h"
#include "support/reading.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// "KIND SUBJECT OTHER"
Strings chain_of(const explain::Reasons& reasons, const Reading& log) {
  const NameTable& names = log.view().shared();
  Strings chain;
  for (const explain::Reason& reason : reasons) {
    chain.push_back(fmt::format("{} {}", name_of(reason.kind), names[reason.subject]));
    if (reason.other != kNoName) chain.back().append(" ").append(names[reason.other]);
  }
  return chain;
}

TEST(PlanReasons, LeadFromAReplacementToTheChangeThatHeldBackARead) {
  const Reading log(fixture("read-deferred/terraform-1.3.9-plan"));
  EXPECT_THAT(
      chain_of(explain::reasons_for_action(log.view(), log.id_of("null_resource.grant")), log),
      ElementsAre("depends-on-unknown null_resource.grant data.null_data_source.policy",
                  R"(waits-for-change data.null_data_source.policy null_resource.vault["b"])"));
}

TEST(PlanReasons, AreNoneForAReplacementWhoseCauseTheLogLeavesOpen) {
  const Reading log(fixture("read-deferred/terraform-1.3.9-plan"));
  EXPECT_THAT(explain::reasons_for_action(log.view(), log.id_of("null_resource.vault")), IsEmpty());
}

TEST(PlanReasons, NameTheTriggerThatFired) {
  const Reading log(fixture("reasons/terraform-1.15.5-trigger"));
  const explain::Reasons reasons =
      explain::reasons_for_action(log.view(), log.id_of("terraform_data.runner"));
  ASSERT_FALSE(reasons.empty());
  EXPECT_EQ(reasons[0].kind, explain::Reason::Kind::trigger);
  EXPECT_THAT(reasons[0].words, ElementsAre("terraform_data.image"));
}

}  // namespace
}  // namespace tfgd::test
