#include "explain/timing.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "support/fixtures.h"
#include "support/reading.h"

namespace tfgd::test {
namespace {

using model::PhaseKind;

explain::TimedVertex time_of(const std::string& log, std::string_view name,
                             PhaseKind kind = PhaseKind::apply) {
  const Reading reading(log);
  for (const explain::TimedVertex& timed : explain::slowest_vertices(reading.phase(kind))) {
    if (reading.phase(kind).text_of(timed.vertex) == name) return timed;
  }
  ADD_FAILURE() << name << " was not visited";
  return {};
}

TEST(Timing, TellsWorkFromWaitingForASlot) {
  const auto timed =
      time_of(fixture("misreadings/terraform-1.15.5-queue"), "terraform_data.node[11]");
  EXPECT_EQ(timed.milliseconds, 2038);
  EXPECT_EQ(timed.queued, 6309);
}

TEST(Timing, KeepsTwoVerticesOfOneNameApart) {
  const std::string& log = fixture("misreadings/terraform-1.5.7-two-visits");
  EXPECT_LT(time_of(log, "terraform_data.instant").milliseconds, 100);
  EXPECT_GT(time_of(log, "terraform_data.slow").milliseconds, 4000);
}

TEST(Timing, CountsAVertexThatNeverFinished) {
  const std::string cut = split_at(fixture("misreadings/terraform-1.15.5-queue"),
                                   R"(05.067Z [TRACE] vertex "terraform_data.node[11]": visit)")
                              .first;
  const auto timed = time_of(cut, "terraform_data.node[11]");
  EXPECT_TRUE(timed.running);
  EXPECT_GT(timed.milliseconds, 1900);
}

TEST(Timing, LeavesAProvidersStartOutOfAStep) {
  const auto duration_with = [](const std::string& message) {
    bool is_inside = false;
    bool is_late = false;
    // From the schema step on, the clock is hours ahead.
    const std::string log = map_lines(modules_log("tofu-1.11.5-apply"), [&](std::string line) {
      is_late = is_late || is_inside;
      if (is_late && line.starts_with("2026-")) line.replace(11, 2, "23");
      is_inside = contains(line, "Executing graph transform *tofu.AttachSchemaTransformer");
      return is_inside && !is_late ? line + "\n" + line.substr(0, 33) + message : line;
    });
    const Reading reading(log);
    const diff::CanonicalPhase& phase = reading.phase(PhaseKind::validate);
    return phase.build().steps[phase.find_step("AttachSchema").value()].milliseconds;
  };
  EXPECT_GT(duration_with("something else"), 60'000);
  EXPECT_LT(duration_with(R"(tofu.contextPlugins: Initializing provider "p" to read its schema)"),
            model::kShortStep);
}

}  // namespace
}  // namespace tfgd::test
