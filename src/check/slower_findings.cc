#include <algorithm>
#include <cstdint>
#include <vector>

#include "check/finders.h"

namespace tfgd::check {
namespace {

constexpr std::int64_t kSlowerFactor = 5;
constexpr std::int64_t kSlowerBy = 2000;

std::int64_t duration_of(const model::Step& step) {
  return step.milliseconds < model::kShortStep ? 0 : step.milliseconds;
}

/// How far off a duration may be: a clock of whole seconds may show 2 for 1.001.
std::int64_t uncertainty(const diff::CanonicalPhase& phase) {
  return std::max(phase.run().run().clock_resolution - 1, 0);
}

}  // namespace

void find_slower_steps(const diff::PhaseDiff& phase, std::vector<Finding>& findings) {
  for (const diff::StepRow& row : phase.steps) {
    if (!row.old_index || !row.new_index) continue;
    const model::Step& before = phase.old_phase->build().steps[*row.old_index];
    const model::Step& after = phase.new_phase->build().steps[*row.new_index];
    const std::int64_t old_most = duration_of(before) + uncertainty(*phase.old_phase);
    const std::int64_t new_least = duration_of(after) - uncertainty(*phase.new_phase);
    if (new_least < old_most * kSlowerFactor || new_least - old_most < kSlowerBy) continue;

    Slower slower{&before, &after};
    if (duration_of(before) == 0) slower.old_bound = std::max(model::kShortStep, old_most + 1);
    findings.push_back({.check = Check::slower, .phases = {phase.kind()}, .payload = slower});
  }
}

}  // namespace tfgd::check
