#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <variant>

#include "gate/bisect_releases.h"
#include "gate/upgrade.h"
#include "support/logs.h"
#include "support/repository.h"

namespace tfgd::test {
namespace {

using check::Verdict;
using Standing = comparison::StackResult::Standing;

/// Its releases are scripts, which log a plan that is ordered or not.
class Gate : public testing::Test {
 protected:
  std::string release(const std::string& version, bool is_ordered) {
    programs_.write(version + ".log",
                    made_up_plan({{"t.app", is_ordered ? "t.db" : "var.x"}, {"t.db", "var.x"}}));
    system::write_program(programs_ / version, R"(#!/bin/sh
      echo "$1" >>"${0%/*}/calls"
      [ "$1" != version ] || echo "Terraform v${0##*/}"
      for word; do case $word in -backend-config=path=*)
        mkdir -p .terraform
        echo '{"backend": {"type": "local", "config": {"path": "'"${word##*=}"'"}}}' >.terraform/terraform.tfstate
      esac; done
[ "$1" != plan ] || cat "$0.log" >>"$TF_LOG_PATH")");
    return programs_ / version;
  }

  ScratchTree programs_;
  ScratchRepository repository_{{"a/main.tf", "provider \"t\" {}"},
                                {"b/main.tf", "provider \"t\" {}"}};
  gate::Job job_ = repository_.job();
};

TEST_F(Gate, AnotherReleaseAffectsEveryStack) {
  job_.old_release = release("1.5.7", true);
  job_.new_release = release("1.9.8", false);
  job_.jobs = 4;
  Words ended;
  job_.on_event = [&](const gate::Event& event) {
    if (const auto* end = std::get_if<gate::event::Ended>(&event)) ended.push_back(end->label);
  };
  const comparison::Estate estate = gate::upgrade(job_, {});
  EXPECT_EQ(estate.verdict, Verdict::fail);
  EXPECT_EQ(estate.total().grounds.errors, 2U);
  EXPECT_THAT(ended, testing::UnorderedElementsAre("a", "b"));
}

TEST_F(Gate, OnlyWhatIsAffectedIsPlanned) {
  job_.old_release = job_.new_release = release("1.9.8", true);
  EXPECT_EQ(gate::upgrade(job_, {}).verdict, Verdict::pass);
  EXPECT_FALSE(std::filesystem::exists(programs_ / "calls"));

  repository_.write("b/more.tf", "");
  const comparison::Estate estate = gate::upgrade(job_, {});
  EXPECT_EQ(estate.verdict, Verdict::pass);
  EXPECT_EQ(estate.stacks.at(0).standing, Standing::unaffected);
  EXPECT_EQ(estate.stacks.at(1).compared_resources, 2U);
}

TEST_F(Gate, APinThatMovesToAMissingReleaseIsNoPass) {
  system::write_program(programs_ / "terraform", "#!/bin/sh\necho Terraform v1.9.8");
  job_.environment["PATH"].insert(0, programs_.path().native() + ":");
  repository_.write("a/.terraform-version", "1.99.0");
  const comparison::Estate estate = gate::upgrade(job_, {});
  EXPECT_EQ(estate.verdict, Verdict::unknown);
  EXPECT_THAT(estate.stacks.at(0).obstacles.at(0).setback.summary,
              testing::HasSubstr("tfenv install 1.99.0"));
}

TEST_F(Gate, BisectFindsTheFirstBadRelease) {
  job_.query = {.operands = {repository_ / "a"}};
  const Words releases{release("1.9.8", false), release("1.5.7", true), release("1.8.5", false),
                       release("1.7.5", true)};
  const gate::Bisected made = gate::bisect_releases(job_, releases, {});
  EXPECT_EQ(made.releases.at(made.found.last_good).release.number, "1.7.5");
  EXPECT_EQ(made.releases.at(made.found.first_bad.value()).release.number, "1.8.5");
  EXPECT_EQ(made.estate.verdict, Verdict::fail);
}

}  // namespace
}  // namespace tfgd::test
