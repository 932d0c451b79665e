#include "comparison/stack_side.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/sorted.h"
#include "check/examine.h"
#include "comparison/runs.h"

namespace tfgd::comparison {
namespace {

bool orders_differently(const model::Log& log, std::size_t earlier, std::size_t later) {
  Runs runs(false);
  const diff::CanonicalRun& later_run = runs.add(log, later, {});
  const diff::CanonicalRun& earlier_run = runs.add(log, earlier, {.successor = &later_run});
  return std::ranges::any_of(
      check::compare_runs(earlier_run, later_run, 0).findings, [](const check::Finding& finding) {
        return check::is_about_ordering(finding.check) && finding.severity != check::Severity::info;
      });
}

/// Whether nothing but its resources says which stack the attempt's run is.
bool is_unlabelled(const Attempt& attempt) {
  return attempt.run && !attempt.is_named && !attempt.scenario &&
         !attempt.log->runs[*attempt.run].stack_name.is_distinctive();
}

}  // namespace

Attempt attempt_of(std::shared_ptr<const model::Log> log, std::optional<model::Scenario> scenario) {
  Attempt attempt{scenario, std::move(log)};
  if (!attempt.log) return attempt;
  std::vector<std::size_t> all(attempt.log->runs.size());
  std::iota(all.begin(), all.end(), 0);
  attempt.run = attempt.log->best_of(all);
  if (!all.empty()) attempt.last_run = all.back();
  return attempt;
}

std::string StackSide::title() const {
  if (!number) return label();
  return fmt::format("{}{}run {}", label(), label().empty() ? "" : ", ", *number);
}

model::Resources StackSide::resources() const {
  model::Resources all;
  for (const Attempt& attempt : attempts) {
    if (!attempt.run) continue;
    all = set_either(all, model::resources_of(attempt.log->runs[*attempt.run], attempt.log->names));
  }
  return all;
}

std::vector<std::size_t> rivals_of(const Attempt& attempt) {
  std::vector<std::size_t> rivals;
  if (!is_unlabelled(attempt)) return rivals;
  const model::Run& chosen = attempt.log->runs[*attempt.run];
  for (std::size_t index = 0; index < *attempt.run; ++index) {
    const model::Run& run = attempt.log->runs[index];
    if (run.stack == chosen.stack && run.command == chosen.command &&
        run.title() == chosen.title() && !run.phases.empty() &&
        orders_differently(*attempt.log, index, *attempt.run)) {
      rivals.push_back(index);
    }
  }
  return rivals;
}

std::optional<std::size_t> dead_plan_before(const Attempt& attempt) {
  if (!is_unlabelled(attempt)) return std::nullopt;
  const std::vector<model::Run>& runs = attempt.log->runs;
  for (std::size_t index = *attempt.run; index-- > 0;) {
    const model::Run& run = runs[index];
    if (run.stack == runs[*attempt.run].stack && run.command != "graph" &&
        run.stops_before_planning()) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace tfgd::comparison
