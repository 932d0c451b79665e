#include "model/log.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "model/stack.h"

namespace tfgd::model {
namespace {

/// A plain `terraform graph` builds a plan graph, but must not hide how a real run went.
int merit_of(const Run& run) {
  if (std::ranges::none_of(run.phases, is_gated, &Phase::kind)) return 0;
  return run.command == "graph" && !is_applying(run.phases.back().kind) ? 1 : 2;
}

}  // namespace

const Phase* Run::find(PhaseKind kind) const {
  const auto found = std::ranges::find(phases.rbegin(), phases.rend(), kind, &Phase::kind);
  return found == phases.rend() ? nullptr : &*found;
}

bool Run::stops_before_planning() const {
  const auto has_planned = [](PhaseKind kind) { return is_planning(kind) || is_applying(kind); };
  return is_among(command, word_list("plan", "apply", "destroy", "graph")) &&
         std::ranges::none_of(phases, has_planned, &Phase::kind);
}

std::string Run::title() const {
  if (!version.empty()) return fmt::format("{} {}", title_of(product), version);
  return fmt::format("{} {}", title_of(product), era.empty() ? "of unknown version" : era);
}

void Log::add_damage(LineNumber line, Damage::Kind kind) {
  if (damage.size() < kMostDamage) damage.push_back({line, kind});
}

std::size_t Log::choose_run(std::optional<std::size_t> number) const {
  if (number && (*number < 1 || *number > runs.size())) {
    throw Error(fmt::format("{}: has no run {}; its last is run {}", path, *number, runs.size()));
  }
  std::vector<std::size_t> indices(number ? 1 : runs.size());
  std::iota(indices.begin(), indices.end(), number.value_or(1) - 1);
  if (const std::optional<std::size_t> best = best_of(indices)) return *best;
  throw Error(fmt::format("{}: {}; if the command works, {}", path, kNoGraph, kHowToCapture));
}

std::optional<std::size_t> Log::best_of(const std::vector<std::size_t>& indices) const {
  std::optional<std::size_t> best;
  for (const std::size_t index : indices) {
    if (runs[index].phases.empty()) continue;
    if (!best || merit_of(runs[index]) >= merit_of(runs[*best])) best = index;
  }
  return best;
}

std::optional<std::size_t> Log::failed_attempt_after(std::size_t index) const {
  for (std::size_t later = runs.size(); --later > index;) {
    const Run& run = runs[later];
    const bool is_elsewhere = runs[index].stack != kNoStack && run.stack != runs[index].stack;
    if (is_elsewhere || run.scenario != runs[index].scenario) continue;
    if (run.stops_before_planning()) return later;
    if (is_among(run.command, word_list("plan", "apply", "destroy"))) break;
  }
  return std::nullopt;
}

std::string Log::place(LineNumber line) const {
  return line == 0 ? std::string() : fmt::format("{}:{}", path, line);
}

}  // namespace tfgd::model
