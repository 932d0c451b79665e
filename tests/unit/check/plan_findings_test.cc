#include <gmock/gmock.h>

#include "support/fixtures.h"
#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Plan, ThatNewlyReplacesIsAnError) {
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-settled").errors, IsEmpty());
  EXPECT_THAT(diff_in("gate", "0.12.31-settled", "1.9.8-replaces").errors,
              Contains("action-changed null_resource.network"));
}

TEST(Plan, ChangesAnActionOnlyInWhatIsPending) {
  const auto errors_in = [](const std::string& scenario) {
    const auto captured = [&](const std::string& name) {
      return replaced(snapshot_of(fixture("gate/terraform-1.9.8-" + name)), R"("product")",
                      R"("scenario": ")" + scenario + R"(", "product")");
    };
    return diff(captured("settled"), captured("replaces")).errors;
  };
  EXPECT_THAT(errors_in("pending"), Contains("action-changed null_resource.network"));
  for (const char* scenario : {"create", "replace", "destroy"})
    EXPECT_THAT(errors_in(scenario), Not(Contains(HasSubstr("action-changed")))) << scenario;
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

}  // namespace
}  // namespace tfgd::test
