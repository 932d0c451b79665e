#include "comparison/stack_result.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/sorted.h"
#include "check/rules/absent_rules.h"

namespace tfgd::comparison {
namespace {

using check::LogRole;
using Standing = StackResult::Standing;

check::Coverage& entry_for(model::PhaseKind phase, std::vector<check::Coverage>& coverage) {
  const auto at = std::ranges::lower_bound(coverage, phase, {}, &check::Coverage::phase);
  return at != coverage.end() && at->phase == phase ? *at : *coverage.insert(at, {phase});
}

/// Whether the run was planned to its end, and found that no resource exists.
bool is_void(const diff::CanonicalRun* run) {
  if (run == nullptr) return true;
  return run->find(model::PhaseKind::plan) != nullptr &&
         std::ranges::all_of(run->resources(), [&](NameId resource) {
           return run->existence(resource) == model::Existence::declared;
         });
}

/// How the attempt's run ended, if a capture made it.
model::Ending captured_ending(const Attempt& attempt) {
  if (!attempt.scenario || !attempt.log || attempt.log->runs.empty())
    return model::Ending::complete;
  return attempt.log->runs[attempt.run.value_or(attempt.last_run)].ending;
}

/// A capture's run without a graph failed; any other may only have been logged too quietly.
std::optional<Setback> setback_of(const Attempt& attempt) {
  if (attempt.setback) return attempt.setback;
  const model::Ending ending = captured_ending(attempt);
  if (ending == model::Ending::cut || ending == model::Ending::interrupted)
    return Setback{Setback::Kind::killed, "plan"};
  if (attempt.run) return std::nullopt;
  if (attempt.scenario) return Setback{Setback::Kind::failed, "plan"};
  return Setback{Setback::Kind::no_graph};
}

/// A scenario that the old side could not plan is no measure of the new side.
std::optional<Setback> old_setback_of(const Attempt& attempt) {
  const model::Ending ending = captured_ending(attempt);
  if (ending == model::Ending::crash || ending == model::Ending::provider_crash)
    return Setback{Setback::Kind::crashed, "plan"};
  if (std::optional<Setback> setback = setback_of(attempt); setback || !attempt.scenario)
    return setback;
  Runs runs(false);
  const check::Result health = check::inspect_run(runs.add(*attempt.log, *attempt.run, {}));
  if (!health.has(check::Check::cycle) && !health.has(check::Check::failure)) return std::nullopt;
  return Setback{Setback::Kind::failed, "plan"};
}

/// Only Terraform's own error, or a state that does not allow the scenario, excuses the old side.
bool is_excused(const Setback& setback) {
  using enum Setback::Kind;
  return setback.kind == failed || setback.kind == empty_state || setback.kind == encrypted_state;
}

void heed_passing_cycle(const Attempt& attempt, LogRole log, check::Result& result) {
  if (attempt.passing_cycle.empty()) return;
  result.findings.push_back({.check = check::Check::cycle,
                             .severity = check::Severity::warning,
                             .payload = check::PassingCycle{log, attempt.passing_cycle}});
  check::merge_findings(result.findings, result.names());
}

void explain_and_merge(StackResult& stack) {
  for (ScenarioResult& scenario : stack.scenarios) explain::explain_findings(scenario.result);
  stack.merged = merge_scenarios(stack.scenarios);
}

/// Whether another scenario may make up for it.
bool is_only_empty(check::Shortfall shortfall) {
  using enum check::Shortfall;
  return shortfall == no_gated_phase || shortfall == nothing_shared ||
         shortfall == nothing_inspected;
}

class StackJudge {
 public:
  StackJudge(const StackPair& pair, const Request& request, Scope scope)
      : pair_(pair), request_(request), scope_(scope) {}

  StackResult judge() && {
    const StackSide& side = pair_.new_side ? *pair_.new_side : *pair_.old_side;
    stack_.label = side.title();
    stack_.notes = pair_.notes;
    label_ = side.label();
    if (!side.attempts.empty() && side.attempts[0].log) stack_.source = side.attempts[0].log->path;
    if (stack_.label.empty() && scope_ != Scope::one_stack) stack_.label = stack_.source;
    if (pair_.old_side && pair_.old_side->label() != label_) {
      stack_.old_label = pair_.old_side->label();
    }
    if (!pair_.is_affected) {
      stack_.standing = Standing::unaffected;
      stack_.verdict = check::Verdict::pass;
      return std::move(stack_);
    }
    if (pair_.obstacle) stack_.obstacles.push_back(*pair_.obstacle);
    if (pair_.is_alone) {
      for (const Attempt& attempt : side.attempts) compare(nullptr, attempt);
    } else if (pair_.old_side && pair_.new_side) {
      compare_scenarios(pair_.old_side->attempts, pair_.new_side->attempts);
    } else {
      find_unpaired(side);
    }
    share_among_scenarios();
    add_findings_of_pair();
    conclude();
    return std::move(stack_);
  }

  StackResult judge(std::vector<check::Finding> findings) && {
    stack_.scenarios.push_back(bare_result(nullptr, std::move(findings), request_.raw));
    conclude();
    if (stack_.verdict != check::Verdict::fail) stack_.verdict = check::Verdict::pass;
    return std::move(stack_);
  }

 private:
  void compare_scenarios(const std::vector<Attempt>& olds, const std::vector<Attempt>& news) {
    // Any two lone runs may be compared.
    const auto is_like = [&](const Attempt& one, const Attempt& other) {
      return one.planned() == other.planned() ||
             (olds.size() == 1 && news.size() == 1 && !(one.scenario && other.scenario));
    };
    for (const Attempt& attempt : news) {
      const auto old =
          std::ranges::find_if(olds, [&](const Attempt& other) { return is_like(attempt, other); });
      if (old != olds.end()) {
        compare(&*old, attempt);
      } else {
        // A capture leaves out what its state does not allow, so the old one may well lack it.
        stack_.obstacles.push_back(
            {attempt.scenario, LogRole::old_log, {Setback::Kind::not_captured}, false});
      }
    }
    for (const Attempt& attempt : olds) {
      if (std::ranges::any_of(news, [&](const Attempt& other) { return is_like(attempt, other); }))
        continue;
      const Attempt lacking{.scenario = attempt.planned(),
                            .setback = Setback{Setback::Kind::not_captured}};
      compare(&attempt, lacking);
    }
  }

  /// Without `old`, examines the new run alone.
  void compare(const Attempt* old, const Attempt& now) {
    const LogRole role = old == nullptr ? LogRole::only_log : LogRole::new_log;
    const std::optional<Setback> setback = setback_of(now);
    if (const std::optional<Setback> before =
            old == nullptr ? std::nullopt : old_setback_of(*old)) {
      const bool is_required = old->is_required || !is_excused(*before);
      stack_.obstacles.push_back({old->scenario, LogRole::old_log, *before, is_required});
    } else if (setback && !setback->is_fault()) {
      const bool is_required = now.is_required || !setback->is_skip();
      stack_.obstacles.push_back({now.scenario, role, *setback, is_required});
    } else {
      ScenarioResult& made = stack_.scenarios.emplace_back(result_of(old, now));
      made.scenario = now.scenario;
      if (setback) heed_failure(*setback, made.result);
      if (old != nullptr && now.passing_cycle.empty())
        heed_passing_cycle(*old, LogRole::old_log, made.result);
      heed_passing_cycle(now, role, made.result);
    }
  }

  /// They are of no one scenario, and go with the first.
  void add_findings_of_pair() {
    if (!pair_.moved_state && pair_.unawaited.empty()) return;
    if (stack_.scenarios.empty())
      stack_.scenarios.push_back(bare_result(nullptr, {}, request_.raw));
    ScenarioResult& first = stack_.scenarios.front();
    std::vector<check::Finding>& findings = first.result.findings;
    if (pair_.moved_state)
      findings.push_back({.check = check::Check::backend_changed, .payload = *pair_.moved_state});
    for (const std::string& unit : pair_.unawaited) {
      findings.push_back({.check = check::Check::stack_ordering_lost,
                          .from = first.runs->intern(pair_.new_side->name.directory),
                          .to = first.runs->intern(unit),
                          .payload = check::StackOrderingLost{}});
    }
    check::merge_findings(findings, first.result.names());
  }

  [[nodiscard]] ScenarioResult result_of(const Attempt* old, const Attempt& now) const {
    if (!now.run) return bare_result(&now, {}, request_.raw);
    const SidedAttempt later{*pair_.new_side, now};
    return old != nullptr ? compare_attempts({*pair_.old_side, *old}, later, request_)
                          : examine_attempt(later, request_);
  }

  void find_unpaired(const StackSide& side) {
    stack_.standing = pair_.old_side ? Standing::missing : Standing::added;
    const auto has_run = [](const Attempt& attempt) { return attempt.run.has_value(); };
    const auto attempt = std::ranges::find_if(side.attempts, has_run);
    const bool is_seen = attempt != side.attempts.end();
    const std::size_t resources = side.resources().size();
    if (is_seen && resources == 0) {
      stack_.standing = Standing::empty;
      return;
    }
    const check::Finding finding{
        .check = pair_.old_side ? check::Check::stack_missing : check::Check::stack_added,
        .payload = check::LoneStack{stack_.label, resources}};
    stack_.scenarios.push_back(bare_result(is_seen ? &*attempt : nullptr, {finding}, request_.raw));
    if (pair_.old_side) return;
    // Nothing to compare it with is no reason to overlook that it fails, or breaks a rule.
    for (const Attempt& added : side.attempts) compare(nullptr, added);
  }

  void share_among_scenarios() {
    std::vector<check::Result*> results;
    std::vector<model::PhaseKind> compared;
    for (ScenarioResult& scenario : stack_.scenarios) {
      results.push_back(&scenario.result);
      compared = set_either(compared, results.back()->compared());
      take_coverage(*results.back());
    }
    check::skip_absent_rules(request_.rules.rules, results, scope_ != Scope::one_stack);
    if (results.size() < 2) return;
    for (check::Result* result : results) {
      std::erase_if(result->findings, [&](const check::Finding& finding) {
        if (finding.check != check::Check::not_compared) return false;
        return finding.phases.empty() ? std::ranges::any_of(compared, model::is_applying)
                                      : set_minus(finding.phases, compared).empty();
      });
    }
  }

  void take_coverage(const check::Result& result) {
    stack_.compared_resources = std::max(stack_.compared_resources, result.compared_resources);
    if (result.inspection) {
      check::Inspection& all = stack_.inspection;
      all = {std::max(all.resources, result.inspection->resources),
             set_either(all.phases, result.inspection->phases)};
    }
    for (const check::Coverage& phase : result.coverage) {
      check::Coverage& best = entry_for(phase.phase, stack_.coverage);
      if (std::tie(phase.orderings, phase.actions) >= std::tie(best.orderings, best.actions)) {
        best = phase;
      }
    }
  }

  void conclude() {
    check::Gate gate = request_.gate;
    gate.lets_rules_skip = scope_ != Scope::one_stack || stack_.scenarios.size() > 1;
    if (stack_.standing != Standing::counted) gate.required_phases.clear();
    for (ScenarioResult& scenario : stack_.scenarios) {
      check::Result& result = scenario.result;
      result.stack = label_;
      result.is_one_of_many = scope_ != Scope::one_stack;
      accept(scenario, request_);
      // What any scenario has is no longer required of the others.
      check::judge(result, gate);
      gate.required_phases = result.grounds.missing;
    }
    for (ScenarioResult& scenario : stack_.scenarios) {
      scenario.status = check::judge(scenario.result, gate);
    }
    explain_and_merge(stack_);
    stack_.verdict = verdict();
    take_grounds();
    if (is_empty()) stack_.standing = Standing::empty;
    if (stack_.standing == Standing::empty) stack_.verdict = check::Verdict::pass;
  }

  void take_grounds() {
    check::Grounds& grounds = stack_.grounds;
    for (const ScenarioResult& scenario : stack_.scenarios) {
      const check::Grounds& own = scenario.result.grounds;
      const bool is_graver =
          grounds.shortfall == check::Shortfall::none || is_only_empty(grounds.shortfall);
      if (stack_.verdict == check::Verdict::unknown && own.shortfall != check::Shortfall::none &&
          is_graver) {
        grounds = {.shortfall = own.shortfall, .missing = own.missing, .is_diff = own.is_diff};
      }
      grounds.differs = grounds.differs || own.differs;
    }
    for (const MergedFinding& one : stack_.merged.findings) {
      if (one.finding->severity == check::Severity::error) grounds.errors += one.finding->count();
      if (one.finding->severity == check::Severity::warning)
        grounds.warnings += one.finding->count();
    }
  }

  [[nodiscard]] check::Verdict verdict() const {
    bool has_pass = false;
    bool has_doubt = std::ranges::any_of(stack_.obstacles, &Obstacle::is_required);
    for (const ScenarioResult& scenario : stack_.scenarios) {
      const check::Result& result = scenario.result;
      if (result.verdict == check::Verdict::fail) return check::Verdict::fail;
      if (result.verdict == check::Verdict::pass) {
        has_pass = true;
      } else if (!is_only_empty(result.grounds.shortfall)) {
        has_doubt = true;
      }
    }
    return has_pass && !has_doubt ? check::Verdict::pass : check::Verdict::unknown;
  }

  [[nodiscard]] bool is_empty() const {
    const auto has_nothing = [](const ScenarioResult& scenario) {
      const check::Result& result = scenario.result;
      return result.verdict != check::Verdict::fail && !result.has(check::Check::failure) &&
             !result.has_rivals && !result.follows_dead_plan && is_void(result.old_run) &&
             is_void(result.new_run);
    };
    return scope_ != Scope::one_stack && !stack_.scenarios.empty() &&
           std::ranges::none_of(stack_.obstacles, &Obstacle::is_required) &&
           std::ranges::all_of(stack_.scenarios, has_nothing);
  }

  const StackPair& pair_;
  const Request& request_;
  Scope scope_;
  std::string label_;  ///< As rules and baselines name it: never by the number of a run.
  StackResult stack_;
};

}  // namespace

void Tally::add(const Tally& other) {
  grounds.errors += other.grounds.errors;
  grounds.warnings += other.grounds.warnings;
  compared_resources += other.compared_resources;
  inspection = {inspection.resources + other.inspection.resources,
                set_either(inspection.phases, other.inspection.phases)};
  for (const check::Coverage& phase : other.coverage) {
    check::Coverage& sum = entry_for(phase.phase, coverage);
    sum.actions += phase.actions;
    sum.orderings += phase.orderings;
    sum.uncompared += phase.uncompared;
  }
}

Tally tally_of(const check::Result& result) {
  return {result.grounds, result.coverage, result.compared_resources,
          result.inspection.value_or(check::Inspection())};
}

void narrow(StackResult& stack, const explain::Narrowing& narrowing) {
  if (narrowing.shows_all()) return;
  for (ScenarioResult& scenario : stack.scenarios) explain::narrow(scenario.result, narrowing);
  explain_and_merge(stack);
}

void list_every_pair(StackResult& stack, std::size_t most_explained) {
  const auto is_set = [](const MergedFinding& one) { return one.finding->count() > 1; };
  const bool has_sets =
      stack.scenarios.size() > 1 || std::ranges::any_of(stack.merged.findings, is_set);
  for (ScenarioResult& scenario : stack.scenarios) {
    check::list_every_pair(scenario.result, most_explained);
  }
  if (has_sets) explain_and_merge(stack);
}

StackResult judge_stack(const StackPair& pair, const Request& request, Scope scope) {
  return StackJudge(pair, request, scope).judge();
}

StackResult judge_findings(std::vector<check::Finding> findings, const Request& request) {
  Request lenient = request;
  lenient.gate.required_phases.clear();
  return StackJudge({}, lenient, Scope::several_stacks).judge(std::move(findings));
}

}  // namespace tfgd::comparison
