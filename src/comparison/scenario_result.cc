#include "comparison/scenario_result.h"

#include <algorithm>
#include <utility>

#include "check/accept/acceptance.h"
#include "check/plan_faults.h"
#include "check/rules/rule_checker.h"
#include "dialect/landmark.h"

namespace tfgd::comparison {
namespace {

using check::LogRole;

const diff::CanonicalRun& add_run(ScenarioResult& scenario, const Attempt& attempt,
                                  const diff::CanonicalRun* successor = nullptr) {
  scenario.logs.push_back(attempt.log);
  return scenario.runs->add(*attempt.log, *attempt.run,
                            {.successor = successor, .stands_for_log = !attempt.is_named});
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
void finish_checking(const Attempt& now, const std::string& stack, const Request& request,
                     check::Result& result) {
  heed_rivals(now, result.old_run == nullptr ? LogRole::only_log : LogRole::new_log, result);
  soften_expected_failures(result);
  result.stack = stack;
  check::check_rules(request.rules.rules, result);
}

}  // namespace

ScenarioResult compare_attempts(const Attempt& old, const Attempt& now, const std::string& stack,
                                const Request& request) {
  ScenarioResult made{.runs = std::make_unique<Runs>(request.raw)};
  const diff::CanonicalRun& new_run = add_run(made, now);
  const diff::CanonicalRun& old_run = add_run(made, old, &new_run);
  made.result = check::compare_runs(old_run, new_run, request.most_explained);
  made.result.has_one_configuration = request.has_one_configuration;
  heed_rivals(old, LogRole::old_log, made.result);
  finish_checking(now, stack, request, made.result);
  return made;
}

ScenarioResult examine_attempt(const Attempt& attempt, const std::string& stack,
                               const Request& request) {
  ScenarioResult made{.runs = std::make_unique<Runs>(request.raw)};
  const diff::CanonicalRun& run = add_run(made, attempt);
  made.result = request.rules.rules.empty() ? check::inspect_run(run) : check::examine_run(run);
  finish_checking(attempt, stack, request, made.result);
  return made;
}

ScenarioResult examine_added(const Attempt& attempt, const std::string& stack,
                             const Request& request) {
  ScenarioResult made{.runs = std::make_unique<Runs>(request.raw)};
  const diff::CanonicalRun& run = add_run(made, attempt);
  made.result = check::examine_run(run);
  check::find_lost_replacements(run, nullptr, made.result.findings);
  finish_checking(attempt, stack, request, made.result);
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
  result.reported_error = {setback.summary, setback.file, setback.line};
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
