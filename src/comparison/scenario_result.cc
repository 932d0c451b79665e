#include "comparison/scenario_result.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "check/accept/acceptance.h"
#include "check/rules/rule_checker.h"
#include "dialect/landmark.h"

namespace tfgd::comparison {
namespace {

using check::LogRole;

const diff::CanonicalRun& add_run(ScenarioResult& scenario, SidedAttempt one,
                                  const diff::CanonicalRun* successor = nullptr) {
  scenario.logs.push_back(one.attempt.log);
  return scenario.runs->add(*one.attempt.log, *one.attempt.run,
                            {.successor = successor,
                             .stands_for_log = !one.attempt.is_named,
                             .directory = one.side.directory});
}

void heed_rivals(const Attempt& attempt, LogRole log, check::Result& result) {
  std::vector<std::size_t> rivals = rivals_of(attempt);
  if (rivals.empty()) return;
  result.notes.emplace_back(check::note::Rivals{log, std::move(rivals)});
  result.has_rivals = true;
  std::erase_if(result.findings, [](const check::Finding& finding) {
    return check::is_about_ordering(finding.check);
  });
}

void heed_dead_plan(const Attempt& attempt, check::Result& result) {
  const std::optional<std::size_t> dead = dead_plan_before(attempt);
  if (!dead) return;
  result.notes.emplace_back(check::note::DeadPlan{*dead});
  result.follows_dead_plan = true;
}

/// In any scenario but `pending`, what is done to a resource is the capture's own doing.
void drop_contrived_actions(check::Result& result) {
  const auto is_action = [](const check::Finding& finding) {
    return finding.check == check::Check::action_changed;
  };
  std::erase_if(result.findings, is_action);
  std::erase_if(result.held_back,
                [&](const check::HeldBack& held) { return is_action(held.finding); });
}

bool is_contrived(const Attempt& attempt) {
  const std::optional<model::Scenario> stored = attempt.log->runs[*attempt.run].scenario;
  return stored.value_or(attempt.planned()) != model::Scenario::pending;
}

void soften_expected_failures(check::Result& result) {
  if (!dialect::may_expect_failure(result.new_run->run())) return;
  for (check::Finding& finding : result.findings) {
    if (auto* failure = std::get_if<check::VertexFailure>(&finding.payload)) {
      failure->may_be_expected = true;
      finding.severity = std::min(finding.severity, check::Severity::warning);
    }
  }
}

/// What follows the checks, with or without an old run.
void finish_checking(SidedAttempt now, const Request& request, check::Result& result) {
  heed_rivals(now.attempt, result.old_run == nullptr ? LogRole::only_log : LogRole::new_log,
              result);
  soften_expected_failures(result);
  result.stack = now.side.label();
  check::check_rules(request.rules.rules, result);
}

}  // namespace

ScenarioResult compare_attempts(SidedAttempt old, SidedAttempt now, const Request& request) {
  ScenarioResult made{.runs = std::make_unique<Runs>(request.raw)};
  const diff::CanonicalRun& new_run = add_run(made, now);
  const diff::CanonicalRun& old_run = add_run(made, old, &new_run);
  made.result = {check::compare_runs(old_run, new_run, request.most_explained)};
  made.result.has_one_configuration = request.has_one_configuration;
  if (is_contrived(old.attempt) || is_contrived(now.attempt)) drop_contrived_actions(made.result);
  heed_rivals(old.attempt, LogRole::old_log, made.result);
  finish_checking(now, request, made.result);
  return made;
}

ScenarioResult examine_attempt(SidedAttempt only, const Request& request) {
  ScenarioResult made{.runs = std::make_unique<Runs>(request.raw)};
  made.result = {check::inspect_run(add_run(made, only))};
  heed_dead_plan(only.attempt, made.result);
  finish_checking(only, request, made.result);
  return made;
}

ScenarioResult bare_result(const Attempt* attempt, std::vector<check::Finding> findings, bool raw) {
  std::shared_ptr<const model::Log> log = attempt == nullptr ? nullptr : attempt->log;
  if (!log || log->runs.empty()) {
    log = std::make_shared<model::Log>(model::Log{.runs = {model::Run()}});
  }
  ScenarioResult bare{.logs = {log}, .runs = std::make_unique<Runs>(raw)};
  const std::size_t last = log->runs.size() - 1;
  bare.result.new_run =
      &bare.runs->add(*log, attempt == nullptr ? last : attempt->run.value_or(last), {});
  bare.result.findings = std::move(findings);
  return bare;
}

void heed_failure(const Setback& setback, check::Result& result) {
  result.reported_error = setback;
  const auto is_fault = [](const check::Finding& finding) {
    return finding.check == check::Check::cycle || finding.check == check::Check::failure;
  };
  if (std::ranges::any_of(result.findings, is_fault)) return;
  result.findings.push_back(
      {.check = check::Check::failure, .payload = check::CommandFailed{setback.command}});
}

void accept(ScenarioResult& scenario, const Request& request) {
  check::Result& result = scenario.result;
  if (!request.makes_baseline || result.has(check::Check::incomplete_log)) {
    check::accept(result, request.rules, request.baseline ? &*request.baseline : nullptr);
    return;
  }
  const bool with_info = request.gate.fail_on == check::FailOn::any;
  scenario.new_baseline = check::accept_all(
      result, request.rules, with_info ? check::Severity::info : check::Severity::warning);
}

}  // namespace tfgd::comparison
