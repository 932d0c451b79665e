#include "check/verdict.h"

#include <algorithm>
#include <utility>

#include "base/sorted.h"

namespace tfgd::check {
namespace {

std::vector<model::PhaseKind> whole_phases(const diff::CanonicalRun& run) {
  std::vector<model::PhaseKind> kinds;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    if (phase.build().is_whole()) kinds.push_back(phase.kind());
  }
  return as_set(std::move(kinds));
}

Shortfall shortfall_of(const Result& result, const Grounds& grounds, const Gate& gate) {
  if (result.has_rivals) return Shortfall::runs_disagree;
  if (result.follows_dead_plan) return Shortfall::dead_plan;
  if (result.both_stop_short) return Shortfall::both_stop_short;
  if (!grounds.missing.empty()) return Shortfall::required_phase;
  if (result.old_run != nullptr && result.compared_resources == 0) {
    return std::ranges::any_of(result.compared(), model::is_gated) ? Shortfall::nothing_shared
                                                                   : Shortfall::no_gated_phase;
  }
  if (!gate.lets_rules_skip && skips_every_rule(result.rules, result.old_run != nullptr)) {
    return Shortfall::every_rule_skipped;
  }
  if (result.inspection && result.inspection->resources == 0 &&
      result.count(RuleStatus::skipped) == result.rules.size()) {
    return Shortfall::nothing_inspected;
  }
  return Shortfall::none;
}

Grounds grounds_of(const Result& result, const Gate& gate) {
  Grounds grounds{.is_diff = result.old_run != nullptr};
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::error) grounds.errors += finding.count();
    if (finding.severity == Severity::warning) grounds.warnings += finding.count();
  }
  grounds.missing =
      set_minus(as_set(gate.required_phases),
                result.old_run != nullptr ? result.compared() : whole_phases(*result.new_run));
  // An error is a verdict, however little else is known.
  if (grounds.errors == 0) grounds.shortfall = shortfall_of(result, grounds, gate);
  grounds.differs = grounds.shortfall == Shortfall::none && gate.fail_on == FailOn::any &&
                    std::ranges::any_of(result.phases, &diff::PhaseDiff::differs);
  return grounds;
}

}  // namespace

bool skips_every_rule(const std::vector<RuleOutcome>& rules, bool is_diff) {
  const auto is_meant_for_here = [&](const RuleOutcome& rule) {
    if (rule.is_built_in || rule.reason == SkipReason::no_pair) return false;
    return !is_diff ||
           (rule.reason != SkipReason::other_stack && rule.reason != SkipReason::other_release &&
            rule.reason != SkipReason::names_elsewhere);
  };
  const auto is_no_proof = [](const RuleOutcome& rule) {
    return rule.is_built_in || rule.status == RuleStatus::skipped;
  };
  return std::ranges::all_of(rules, is_no_proof) && std::ranges::any_of(rules, is_meant_for_here);
}

ExitStatus judge(Result& result, const Gate& gate) {
  result.grounds = grounds_of(result, gate);
  if (gate.fail_on == FailOn::warning) result.failing_severity = Severity::warning;
  if (gate.fail_on == FailOn::any) result.failing_severity = Severity::info;
  if (result.grounds.shortfall != Shortfall::none) {
    result.verdict = Verdict::unknown;
    return ExitStatus::could_not_judge;
  }

  const auto is_failing = [&](const Finding& finding) {
    return finding.severity >= result.failing_severity;
  };
  const bool fails = result.grounds.differs || std::ranges::any_of(result.findings, is_failing);
  result.verdict = fails ? Verdict::fail : Verdict::pass;
  return fails && gate.fail_on != FailOn::never ? ExitStatus::findings : ExitStatus::clean;
}

}  // namespace tfgd::check
