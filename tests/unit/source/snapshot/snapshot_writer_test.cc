#include <gmock/gmock.h>

#include "support/fixtures.h"
#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Snapshot, OfEveryFixtureStandsForItsLog) {
  const std::string other = snapshot_of(fixture("modules/terraform-0.11.14-apply"));
  int compared = 0;
  for (const std::string& name : all_fixtures()) {
    const std::string& log = fixture(name);
    std::string snapshot;
    if (!error_of([&] { snapshot = snapshot_of(log); }).empty()) continue;
    ++compared;
    EXPECT_TRUE(snapshot_of(snapshot) == snapshot) << name;
    EXPECT_FALSE(diff(log, snapshot).differs) << name;

    const Judgement of_log = diff(other, log);
    const Judgement of_snapshot = diff(other, snapshot);
    EXPECT_EQ(of_snapshot.findings, of_log.findings) << name;
    EXPECT_EQ(of_snapshot.not_comparable, of_log.not_comparable) << name;
  }
  EXPECT_GT(compared, 90);
}

TEST(Snapshot, OfALogWhoseLastAttemptFailedFailsToo) {
  const std::string& settled = fixture("gate/terraform-1.9.8-settled");
  const std::string log = settled + fixture("gate/terraform-1.9.8-missing-variable");
  const Strings errors = diff(settled, log).errors;
  EXPECT_THAT(errors, testing::ElementsAre(HasSubstr("later run")));
  EXPECT_EQ(diff(settled, snapshot_of(log)).errors, errors);
  EXPECT_EQ(diff(settled, lean_of(log)).errors, errors);
}

TEST(Snapshot, HoldsNoArgumentsPathsOrErrorTexts) {
  const std::string& log = fixture("mishaps/terraform-1.15.5-one-fails");
  const std::string snapshot = snapshot_of(log);
  for (const char* secret : {"failing=", ".terraform/providers", "provisioner error"}) {
    EXPECT_THAT(log, HasSubstr(secret));
    EXPECT_THAT(snapshot, Not(HasSubstr(secret)));
  }
  EXPECT_THAT(snapshot_of(made_up_log({{R"x(t.a (import id "secret"))x", "t.b"}})),
              Not(HasSubstr("secret")));
}

TEST(Snapshot, IsUnderATenthOfItsLog) {
  for (const std::string& name : all_fixtures()) {
    if (!name.starts_with("modules/")) continue;
    EXPECT_LT(snapshot_of(fixture(name)).size() * 10, fixture(name).size()) << name;
  }
}

}  // namespace
}  // namespace tfgd::test
