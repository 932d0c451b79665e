#include "check/examine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/sorted.h"
#include "check/finders.h"
#include "check/ordering_findings.h"
#include "dialect/releases.h"
#include "diff/shadow_diff.h"

namespace tfgd::check {
namespace {

void find_uncompared_apply(Result& result) {
  if (std::ranges::any_of(result.compared(), model::is_applying)) return;
  // These come first among the checks, and each is cause enough.
  const auto is_cause = [](const Finding& other) { return other.check <= Check::failure; };
  NotCompared payload{.has_other_cause = std::ranges::any_of(result.findings, is_cause)};
  std::vector<model::PhaseKind> phases;
  for (const diff::PhaseDiff& phase : result.phases) {
    if (!model::is_applying(phase.kind())) continue;
    payload.why = why_uncompared(phase);
    phases = {phase.kind()};
  }
  result.findings.push_back({.check = Check::not_compared, .phases = phases, .payload = payload});
}

void find_shadow_mismatch(Result& result) {
  if (std::ranges::any_of(result.old_run->phases(), diff::shadow_disagrees)) return;
  for (const diff::CanonicalPhase& phase : result.new_run->phases()) {
    if (!diff::shadow_disagrees(phase)) continue;
    result.findings.push_back(
        {.check = Check::shadow_mismatch, .phases = {phase.kind()}, .payload = ShadowMismatch{}});
  }
}

/// The new run's cycles and failures are findings. Those that only the old run has are notes.
void find_faults(Result& result) {
  const diff::CanonicalRun& old_run = *result.old_run;
  const diff::CanonicalRun& new_run = *result.new_run;
  find_cycles(new_run, &old_run, result.findings);
  find_failures(new_run, &old_run, result.findings);
  result.both_stop_short = std::ranges::any_of(result.findings, &Finding::is_in_both) &&
                           (stopped_short(old_run) || stopped_short(new_run));

  std::vector<Finding> old_faults;
  find_cycles(old_run, &new_run, old_faults);
  find_failures(old_run, &new_run, old_faults);
  merge_findings(old_faults, result.names());
  for (Finding& fault : old_faults) {
    if (!fault.is_in_both) result.notes.emplace_back(note::OldFault{std::move(fault)});
  }
}

void note_oddities(LogRole role, Result& result) {
  const diff::CanonicalRun& run = result.run(role);
  if (run.log().runs.size() > 1) result.notes.emplace_back(note::SeveralRuns{role});
  if (const auto version = model::parse_version(run.run().version); !version) {
    result.notes.emplace_back(note::NoVersion{role});
  } else if (dialect::is_newer_than_known(run.run().product, *version)) {
    result.notes.emplace_back(note::NewerVersion{role});
  }
  if (!run.log().damage.empty()) result.notes.emplace_back(note::Damaged{role});
}

Inspection inspection_of(const diff::CanonicalRun& run) {
  Inspection inspection;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    if (model::is_gated(phase.kind()) && phase.build().is_whole())
      inspection.phases.push_back(phase.kind());
  }
  make_set(inspection.phases);
  if (inspection.phases.empty()) return inspection;
  inspection.resources = std::ranges::count_if(
      run.resources(true), [&](NameId resource) { return diff::exists(run.existence(resource)); });
  return inspection;
}

}  // namespace

Result compare_runs(const diff::CanonicalRun& old_run, const diff::CanonicalRun& new_run,
                    std::size_t most_explained) {
  if (old_run.log().salt_id != new_run.log().salt_id) {
    throw Error(fmt::format("{} and {} share no names: anonymize both, with the same --salt",
                            old_run.log().path, new_run.log().path));
  }
  Result result{diff::diff_runs(old_run, new_run), &old_run, &new_run};
  result.coverage = coverage_of(result);
  result.compared_resources = count_compared_resources(result);
  std::vector<Finding>& findings = result.findings;
  for (const LogRole role : {LogRole::old_log, LogRole::new_log}) {
    note_oddities(role, result);
    find_missing_evidence(result.run(role), role, findings);
    if (result.run(role).run().is_mock && old_run.run().is_mock != new_run.run().is_mock)
      result.notes.emplace_back(note::MockAgainstReal{role});
  }
  find_faults(result);
  for (const diff::PhaseDiff& phase : result.phases) {
    find_ordering_changes(phase, most_explained, result);
    find_slower_steps(phase, findings);
  }
  find_plan_changes(result);
  find_lost_replacements(new_run, &old_run, findings);
  find_uncompared_apply(result);
  find_shadow_mismatch(result);
  merge_findings(findings, result.names());
  return result;
}

Result inspect_run(const diff::CanonicalRun& run) {
  Result result;
  result.new_run = &run;
  result.inspection = inspection_of(run);
  note_oddities(LogRole::only_log, result);
  find_missing_evidence(run, LogRole::only_log, result.findings);
  find_cycles(run, nullptr, result.findings);
  find_failures(run, nullptr, result.findings);
  find_lost_replacements(run, nullptr, result.findings);
  find_unordered_destructions(run, result.findings);
  find_unapplied_changes(run, result.findings);
  merge_findings(result.findings, result.names());
  return result;
}

}  // namespace tfgd::check
