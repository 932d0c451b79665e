#include "check/accept/policy.h"

#include <algorithm>

#include "check/finding_key.h"
#include "model/stack.h"

namespace tfgd::check {
namespace {

bool covers(const Allowance& allowance, const FindingKey& key) {
  const auto end_matches = [](const std::optional<model::Glob>& glob, const std::string& name) {
    return !glob || (!name.empty() && glob->match(name));
  };
  const auto is_named = [&](const std::string& name) {
    return !name.empty() && (allowance.name->text() == name || allowance.name->covers(name));
  };
  return allowance.check == key.check && end_matches(allowance.from, key.from) &&
         end_matches(allowance.to, key.to) &&
         (!allowance.name || is_named(key.subject) || is_named(key.from) || is_named(key.to));
}

}  // namespace

bool Policy::is_off(Check check) const {
  const auto level = rules_.severities.find(check);
  return level != rules_.severities.end() && !level->second;
}

void Policy::set_severity(Finding& finding) const {
  const auto level = rules_.severities.find(finding.check);
  if (level == rules_.severities.end() || !level->second) return;
  // What is only info lies outside the gated phases, or was meant to be.
  if (finding.severity == Severity::info) return;
  // What the old run has too is not the new one's fault, however grave the check.
  finding.severity =
      finding.is_in_both ? std::min(finding.severity, *level->second) : *level->second;
}

bool Policy::allows(const Finding& finding) {
  if (rules_.allowances.empty()) return false;
  const FindingKey key = key_of(finding, result_.names());
  bool is_allowed = false;
  for (const Allowance& allowance : rules_.allowances) {
    if (!covers(allowance, key)) continue;
    if (allowance.stack && !model::matches_label(*allowance.stack, result_.stack)) continue;
    used_.insert(&allowance);
    is_allowed = true;
  }
  return is_allowed;
}

void Policy::note_stale(std::vector<StaleEntry>& stale) const {
  for (const Allowance& allowance : rules_.allowances) {
    if (used_.contains(&allowance)) continue;
    stale.push_back(
        {StaleEntry::Kind::allowance, allowance.place, {std::string(name_of(allowance.check))}});
  }
}

}  // namespace tfgd::check
