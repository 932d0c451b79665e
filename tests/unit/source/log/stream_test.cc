#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <string>

#include "support/fixtures.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each message with its further lines, which a process writes at once.
Strings messages_of(const std::string& log) {
  Strings messages;
  for (const std::string& line : lines_of(log)) {
    if (messages.empty() || line.starts_with("20")) messages.emplace_back();
    messages.back() += line + '\n';
  }
  return messages;
}

TEST(Stream, OfTwoProcessesAtOnceIsRefusedWhereverTheSecondStarts) {
  const Strings first = messages_of(fixture("gate/terraform-1.9.8-replaces"));
  const Strings second = messages_of(fixture("basic/terraform-1.15.5-apply-untraced"));
  std::mt19937 random(1);
  for (std::size_t start = 10; start + 20 < first.size(); start += first.size() / 12) {
    std::string log;
    for (std::size_t one = 0, two = 0; one < first.size() || two < second.size();) {
      const bool is_firsts_turn =
          two == second.size() || (one < first.size() && (one < start || random() % 2 == 0));
      log += is_firsts_turn ? first[one++] : second[two++];
    }
    EXPECT_THAT(error_of([&] { runs_of(log); }), HasSubstr("at the same time")) << start;
  }
}

TEST(Stream, OfAKilledRunAndItsRetryIsNoMixture) {
  const auto last_run_of = [](const std::string& log) {
    return nlohmann::json::parse(snapshot_of(log))["runs"].back();
  };
  const std::string& whole = fixture("basic/terraform-1.9.8-apply");
  const Strings messages = messages_of(whole);
  std::string killed;
  for (std::size_t count = 0; count < messages.size(); ++count) {
    killed += messages[count];
    if (count % 97 != 20 && count + 40 != messages.size()) continue;
    EXPECT_EQ(last_run_of(killed + whole), last_run_of(whole)) << count;
  }
}

TEST(Stream, KeepsARunWholeAroundItsProvisionersTerraform) {
  // The outer walk goes on meanwhile, and both have a terraform_data.a and a terraform_data.b.
  const std::string& log = fixture("../stacks/nested-1.5.7");
  EXPECT_THAT(runs_of(log),
              ElementsAre("Terraform 1.5.7 apply: validate plan apply",
                          "Terraform 1.5.7 init:", "Terraform 1.5.7 apply: validate plan apply"));
  EXPECT_THAT(damage_of(log), IsEmpty());
  EXPECT_EQ(diff(fixture("../stacks/nested-output"), fixture("../stacks/nested-output")).verdict,
            "pass");
}

}  // namespace
}  // namespace tfgd::test
