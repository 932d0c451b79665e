#include "comparison/merging.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "check/finding_key.h"
#include "explain/causes/cause.h"

namespace tfgd::comparison {
namespace {

/// Each has the position of its cause in its own result.
std::vector<MergedFinding> findings_of(const ScenarioResult& scenario) {
  const explain::Explained& result = scenario.result;
  std::vector<MergedFinding> findings(result.findings.size());
  for (std::size_t cause = 0; cause < result.causes.size(); ++cause) {
    for (const std::size_t at : result.causes[cause].findings) {
      findings[at] = {{result.findings[at].phases}, &result.findings[at], &result, cause};
      if (scenario.scenario) findings[at].scenarios = {*scenario.scenario};
    }
  }
  return findings;
}

void take_occasions(Occasions& known, const MergedFinding& other, check::Severity gravest) {
  if (other.finding->severity == gravest) known.phases = set_either(known.phases, other.phases);
  known.scenarios = set_either(known.scenarios, other.scenarios);
}

std::vector<MergedFinding> merged_findings(std::span<const ScenarioResult> scenarios) {
  if (scenarios.size() == 1) return findings_of(scenarios[0]);
  std::map<check::FindingKey, MergedFinding> by_key;
  for (const ScenarioResult& scenario : scenarios) {
    for (MergedFinding& one : findings_of(scenario)) {
      const check::FindingKey key = check::key_of(*one.finding, one.result->names());
      MergedFinding& known = by_key.try_emplace(key, one).first->second;
      if (one.finding->severity > known.finding->severity) std::swap(known, one);
      take_occasions(known, one, known.finding->severity);
    }
  }
  std::vector<MergedFinding> findings =
      mapped(by_key, [](auto& one) { return std::move(one.second); });
  std::ranges::stable_sort(findings, std::greater(),
                           [](const MergedFinding& one) { return one.finding->severity; });
  return findings;
}

}  // namespace

Merged merge_scenarios(std::span<const ScenarioResult> scenarios) {
  Merged merged{merged_findings(scenarios)};
  std::map<std::string, std::size_t> by_identity;
  std::map<const explain::Cause*, std::size_t> positions;
  for (std::size_t at = 0; at < merged.findings.size(); ++at) {
    MergedFinding& finding = merged.findings[at];
    const explain::Cause& cause = finding.result->causes[finding.cause];
    const auto [position, is_new] = positions.try_emplace(&cause);
    if (is_new) {
      const std::string identity = explain::identity_of(cause, *finding.result);
      position->second = by_identity.try_emplace(identity, merged.causes.size()).first->second;
    }
    finding.cause = position->second;
    if (finding.cause == merged.causes.size())
      merged.causes.push_back({{}, &cause, finding.result});
    MergedCause& known = merged.causes[finding.cause];
    known.findings.push_back(at);
    take_occasions(known, finding, merged.findings[known.findings[0]].finding->severity);
  }
  return merged;
}

}  // namespace tfgd::comparison
