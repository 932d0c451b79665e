#include "comparison/estate.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "check/rules/absent_rules.h"

namespace tfgd::comparison {
namespace {

using check::RuleStatus;
using check::Verdict;

void keep_common(std::vector<check::StaleEntry>& entries,
                 const std::vector<check::StaleEntry>& others) {
  using Key = std::tuple<const std::string&, const std::vector<std::string>&>;
  std::set<Key> keys;
  for (const check::StaleEntry& entry : others) keys.emplace(entry.place, entry.parts);
  std::erase_if(entries, [&](const check::StaleEntry& entry) {
    return !keys.contains({entry.place, entry.parts});
  });
}

void merge(check::RuleOutcome& total, const check::RuleOutcome& outcome) {
  const auto weight = [](const check::RuleOutcome& one) {
    using enum check::SkipReason;
    return std::tuple(one.status == RuleStatus::failed, one.status == RuleStatus::passed,
                      check::found_its_names(one), one.reason == names_elsewhere,
                      one.reason != other_stack, one.reason != other_release);
  };
  if (weight(outcome) > weight(total)) total = outcome;
}

/// An added stack counts, unless it may be a missing one that could not be paired with it.
bool has_stack_that_counts(const Estate& estate) {
  using enum StackResult::Standing;
  const auto has = [&](StackResult::Standing standing) {
    return std::ranges::count(estate.stacks, standing, &StackResult::standing) > 0;
  };
  return has(counted) || has(unaffected) || (has(added) && !has(missing));
}

void judge(Estate& estate, const check::Gate& gate) {
  const auto any_is = [&](Verdict verdict) {
    return std::ranges::count(estate.stacks, verdict, &StackResult::verdict) > 0 ||
           (estate.overall && estate.overall->verdict == verdict);
  };
  const bool fails = any_is(Verdict::fail);
  if (fails || any_is(Verdict::unknown)) {
    estate.shortfall = Estate::Shortfall::none;
  } else if (!has_stack_that_counts(estate)) {
    estate.shortfall = Estate::Shortfall::no_stack_counts;
  } else if (check::skips_every_rule(estate.rules, estate.is_diff)) {
    estate.shortfall = Estate::Shortfall::every_rule_skipped;
  }
  const bool is_unknown = any_is(Verdict::unknown) || estate.shortfall != Estate::Shortfall::none;
  estate.verdict = is_unknown ? Verdict::unknown : Verdict::pass;
  estate.status = is_unknown ? check::ExitStatus::could_not_judge : check::ExitStatus::clean;
  if (fails) estate.verdict = Verdict::fail;
  if (fails && gate.fail_on != check::FailOn::never) estate.status = check::ExitStatus::findings;
}

}  // namespace

Tally Estate::total() const {
  Tally sum;
  for (const StackResult& stack : stacks) sum.add(stack);
  if (overall) sum.add(*overall);
  return sum;
}

EstateJudge::EstateJudge(const Request& request, Scope scope, StackObserver observer)
    : request_(request), scope_(scope), observer_(std::move(observer)) {
  if (request.makes_baseline) estate_.new_baseline.emplace();
}

Verdict EstateJudge::add(const StackPair& pair) {
  StackResult stack = judge_stack(pair, request_, scope_);
  const std::scoped_lock lock(mutex_);
  estate_.is_diff = !pair.is_alone;
  stack.id = estate_.stacks.size();
  tally(stack);
  estate_.stacks.push_back(std::move(stack));
  // The first is left whole until it is known not to be the only one.
  if (observer_ && estate_.stacks.size() == 2) observer_(estate_.stacks.front());
  if (observer_ && estate_.stacks.size() >= 2) observer_(estate_.stacks.back());
  return estate_.stacks.back().verdict;
}

void EstateJudge::tally(StackResult& stack) {
  if (std::ranges::any_of(stack.obstacles, &Obstacle::is_required)) estate_.new_baseline.reset();
  for (ScenarioResult& scenario : stack.scenarios) {
    check::Result& result = scenario.result;
    estate_.is_mock = estate_.is_mock || result.new_run->run().is_mock;
    if (estate_.rules.empty()) estate_.rules = result.rules;
    for (std::size_t rule = 0; rule < result.rules.size(); ++rule) {
      merge(estate_.rules[rule], result.rules[rule]);
    }

    // An entry may be for a stack that was not chosen.
    if (scope_ == Scope::some_stacks) result.stale.clear();
    if (std::exchange(has_stale_, true)) {
      keep_common(estate_.stale, result.stale);
    } else {
      estate_.stale = result.stale;
    }

    std::optional<check::Baseline>& made = scenario.new_baseline;
    if (!made) estate_.new_baseline.reset();
    if (estate_.new_baseline) estate_.new_baseline->entries.merge(made->entries);
  }
}

void EstateJudge::find_homeless_rules(std::vector<check::Finding>& findings) {
  for (std::size_t index = 0; index < estate_.rules.size(); ++index) {
    const check::Rule& rule = request_.rules.rules[index];
    check::RuleOutcome& outcome = estate_.rules[index];
    const bool lacks_stack = outcome.reason == check::SkipReason::other_stack && !rule.is_optional;
    const bool lacks_names = outcome.reason == check::SkipReason::names_elsewhere;
    if (outcome.status != RuleStatus::skipped || !(lacks_names || lacks_stack)) continue;
    outcome.status = RuleStatus::failed;
    const check::breach::NoStack breach{lacks_stack ? *rule.stack : ""};
    findings.push_back({.check = check::Check::rule,
                        .severity = rule.severity,
                        .payload = check::RuleBreach{breach, rule.name, rule.file, rule.line}});
  }
}

Estate EstateJudge::finish(std::vector<check::Finding> overall) && {
  // A stack that could not be read may be the one with the names.
  const bool has_seen_all = std::ranges::none_of(estate_.stacks, [](const StackResult& stack) {
    return std::ranges::any_of(stack.obstacles, &Obstacle::is_required);
  });
  if (scope_ == Scope::several_stacks && has_seen_all) find_homeless_rules(overall);
  if (!overall.empty()) {
    estate_.overall = judge_findings(std::move(overall), request_);
    estate_.overall->id = estate_.stacks.size();
    tally(*estate_.overall);
  }
  std::ranges::sort(estate_.stacks, {}, [](const StackResult& stack) {
    return std::tie(stack.label, stack.standing, stack.source);
  });
  judge(estate_, request_.gate);
  return std::move(estate_);
}

}  // namespace tfgd::comparison
