#include "explain/explained.h"

#include <algorithm>

#include "base/sorted.h"
#include "check/examine.h"

namespace tfgd::explain {
namespace {

Reasons reasons_in_cycle(const check::Finding& cycle, const diff::CanonicalRun& run) {
  const diff::CanonicalPhase* phase = cycle.evidence ? run.find(cycle.evidence->phase) : nullptr;
  if (phase == nullptr) return {};
  Reasons reasons = reasons_for_cycle(*phase, cycle.evidence->path);
  // The finding says where each edge comes from, and its cause who sets the flag.
  std::erase_if(reasons, [](const Reason& reason) {
    using enum Reason::Kind;
    return reason.kind == stored_dependency || reason.kind == destroyed_last ||
           reason.kind == sets_flag;
  });
  return reasons;
}

std::pair<Side, Reasons> reasons_behind(const check::Finding& finding,
                                        const check::Result& result) {
  const auto* action = finding.as<check::ActionChanged>();
  const auto* read = finding.as<check::ReadMoved>();
  if (action != nullptr && !action->instances.empty()) {
    const auto name = [&](NameId instance) { return result.names()[instance]; };
    return {Side::new_run,
            reasons_for_action(*result.new_run, std::ranges::min(action->instances, {}, name))};
  }
  if (read != nullptr) {
    const Side late = read->now == model::ReadTime::before_apply ? Side::old_run : Side::new_run;
    return {late, reasons_for_action(result.run(late), finding.subject)};
  }
  const auto* failure = finding.as<check::VertexFailure>();
  if (failure != nullptr && failure->suspects.size() == 1 &&
      set_has(finding.phases, model::PhaseKind::plan))
    return {Side::new_run, reasons_for_late_input(*result.new_run, failure->suspects[0])};
  const bool is_cycle = finding.as<check::Cycle>() != nullptr;
  return {Side::new_run, is_cycle ? reasons_in_cycle(finding, *result.new_run) : Reasons()};
}

}  // namespace

void explain_findings(Explained& result) {
  result.causes = find_causes(result);
  result.reasons.clear();
  for (const check::Finding& finding : result.findings) {
    auto behind = reasons_behind(finding, result);
    if (!behind.second.empty()) result.reasons[result.position_of(finding)] = std::move(behind);
  }
}

Explained explain_run(const diff::CanonicalRun& run) {
  Explained result{check::inspect_run(run)};
  explain_findings(result);
  return result;
}

}  // namespace tfgd::explain
