#include <algorithm>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "check/finders.h"

namespace tfgd::check {

void find_missing_evidence(const diff::CanonicalRun& run, LogRole role,
                           std::vector<Finding>& findings) {
  const std::vector<model::Phase>& phases = run.run().phases;
  const auto add = [&](std::vector<model::PhaseKind> kinds, IncompleteLog payload) {
    findings.push_back({.check = Check::incomplete_log,
                        .phases = as_set(std::move(kinds)),
                        .payload = std::move(payload)});
  };
  const bool has_gated = std::ranges::any_of(phases, model::is_gated, &model::Phase::kind);
  std::vector<model::PhaseKind> partial;
  model::Gap gap = model::Gap::none;
  for (const model::Phase& phase : phases) {
    const bool has_no_dumps = phase.build.graph_gap == model::Gap::quiet && !has_gated;
    if (phase.build.is_whole() || phase.build.graph_gap == model::Gap::aborted) continue;
    if (!model::is_gated(phase.kind) && !has_no_dumps) continue;
    partial.push_back(phase.kind);
    if (gap == model::Gap::none) gap = phase.build.graph_gap;
  }
  if (!partial.empty()) {
    add(partial, {role, IncompleteLog::Lacks::graph, gap});
  } else if (run.run().ending == model::Ending::cut) {
    add({phases.back().kind}, {role, IncompleteLog::Lacks::end});
  } else if (run.run().lacks_start) {
    add({phases.front().kind}, {role, IncompleteLog::Lacks::start});
  }
}

}  // namespace tfgd::check
