#include "check/rules/absent_rules.h"

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <variant>

namespace tfgd::check {
namespace {

using RuleKey = std::tuple<std::string, LineNumber, std::string>;

RuleKey key_of(const RuleBreach& breach) {
  return {breach.file, breach.line, breach.rule};
}

struct Absence {
  bool is_all = true;   ///< The rule has no other breach.
  bool is_new = false;  ///< It held in the old run.
};

std::map<RuleKey, Absence> absences_in(const Result& result) {
  std::map<RuleKey, Absence> absences;
  for (const Finding& finding : result.findings) {
    const auto* rule = finding.as<RuleBreach>();
    if (rule == nullptr) continue;
    Absence& absence = absences[key_of(*rule)];
    absence.is_all = absence.is_all && (std::holds_alternative<breach::Unmatched>(rule->breach) ||
                                        std::holds_alternative<breach::NodeAbsent>(rule->breach));
    absence.is_new = rule->in_old == RuleStatus::passed;
  }
  std::erase_if(absences, [](const auto& entry) { return !entry.second.is_all; });
  return absences;
}

}  // namespace

bool found_its_names(const RuleOutcome& outcome) {
  return outcome.status != RuleStatus::skipped || outcome.reason == SkipReason::switched_off ||
         outcome.reason == SkipReason::no_phase || outcome.reason == SkipReason::no_pair ||
         outcome.reason == SkipReason::no_phase_with_names;
}

void skip_absent_rules(const std::vector<Rule>& rules, std::span<Result* const> results,
                       bool has_other_stacks) {
  if (results.size() < 2 && !has_other_stacks) return;
  std::vector<std::map<RuleKey, Absence>> absences;
  std::vector<bool> applies(rules.size());
  const auto key_at = [&](std::size_t at) {
    return RuleKey(rules[at].file, rules[at].line, rules[at].name);
  };
  for (const Result* result : results) {
    absences.push_back(absences_in(*result));
    for (std::size_t at = 0; at < result->rules.size(); ++at) {
      if (found_its_names(result->rules[at]) && !absences.back().contains(key_at(at)))
        applies[at] = true;
    }
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    Result& result = *results[index];
    std::set<RuleKey> skipped;
    for (std::size_t at = 0; at < result.rules.size(); ++at) {
      const auto absence = absences[index].find(key_at(at));
      if (absence == absences[index].end()) continue;
      if (!applies[at] && (!has_other_stacks || rules[at].stack || absence->second.is_new))
        continue;
      result.rules[at].status = RuleStatus::skipped;
      result.rules[at].reason = SkipReason::names_elsewhere;
      skipped.insert(absence->first);
    }
    std::erase_if(result.findings, [&](const Finding& finding) {
      const auto* rule = finding.as<RuleBreach>();
      return rule != nullptr && skipped.contains(key_of(*rule));
    });
  }
}

}  // namespace tfgd::check
