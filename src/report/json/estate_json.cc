#include "report/json/estate_json.h"

#include <algorithm>
#include <utility>

#include "base/sorted.h"
#include "check/finding_key.h"
#include "report/json/json_parts.h"
#include "report/json/json_report.h"
#include "report/wording/estate_text.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

using comparison::StackResult;

// What the top level repeats of the last stack, as it did when only that was judged.
constexpr auto kKeysOfLastStack = word_list("old", "new", "log", "only_old", "only_new", "phases");

Json json_of_sides(const StackResult& stack, const check::Result& result) {
  Json runs = json_of_runs(result);
  if (result.old_run != nullptr || result.new_run->phases().empty()) {
    return result.old_run != nullptr ? runs : Json::object();
  }
  if (stack.standing == StackResult::Standing::missing) return {{"old", runs["log"]}};
  if (stack.standing == StackResult::Standing::added) return {{"new", runs["log"]}};
  return runs;
}

void append(Json& list, Json more) {
  for (Json& item : more) list.push_back(std::move(item));
}

/// The one whose run comes last, in the file that comes last.
const StackResult& last_of(const comparison::Estate& estate) {
  return *std::ranges::max_element(estate.stacks, {}, [](const StackResult& stack) {
    return std::tuple(!stack.coverage.empty(), std::string_view(stack.source), stack.run);
  });
}

}  // namespace

Json json_of_findings(const StackResult& stack, CauseJson* causes) {
  struct Merged {
    const check::Finding* finding = nullptr;  ///< The first of the gravest.
    const check::Result* result = nullptr;
    std::vector<model::PhaseKind> phases;
    Json scenarios = Json::array();
  };
  std::vector<Merged> all;
  std::map<check::FindingKey, std::size_t> positions;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    const check::Result& result = scenario.result;
    for (const check::Finding& finding : result.findings) {
      const auto [at, is_new] = positions.try_emplace(key_of(finding, result.names()), all.size());
      Merged& merged = is_new ? all.emplace_back() : all[at->second];
      if (is_new || finding.severity > merged.finding->severity) {
        merged = {&finding, &result, {}, std::move(merged.scenarios)};
      }
      if (finding.severity == merged.finding->severity) {
        merged.phases = set_either(merged.phases, finding.phases);
      }
      if (scenario.scenario) merged.scenarios.push_back(name_of(*scenario.scenario));
    }
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const Merged& merged) { return merged.finding->severity; });

  Json list = Json::array();
  for (Merged& merged : all) {
    Json& object = list.emplace_back(json_of(*merged.finding, *merged.result));
    object["phases"] = json_of(merged.phases);
    if (causes != nullptr) object["cause"] = causes->index_of(*merged.finding, *merged.result);
    if (!stack.label.empty()) object["stack"] = stack.label;
    if (!merged.scenarios.empty()) object["scenarios"] = std::move(merged.scenarios);
  }
  return list;
}

Json json_of_findings(const comparison::Estate& estate) {
  Json list = estate.overall ? json_of_findings(*estate.overall) : Json::array();
  for (const StackResult& stack : estate.stacks) append(list, json_of_findings(stack));
  return list;
}

EstateJson::Parts EstateJson::parts_of(const StackResult& stack) {
  CauseJson causes;
  Parts parts{.findings = json_of_findings(stack, &causes), .causes = std::move(causes).take()};
  for (Json& cause : parts.causes) {
    if (!stack.label.empty()) cause["stack"] = stack.label;
  }
  return parts;
}

void EstateJson::add(const StackResult& stack) {
  Json row{{"stack", stack.label},
           {"verdict", name_of(stack.verdict)},
           {"standing", name_of(stack.standing)},
           {"coverage", json_of(stack.coverage)}};
  if (!stack.old_label.empty()) row["old_stack"] = stack.old_label;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    const check::Result& result = scenario.result;
    const Json runs = json_of_sides(stack, result);
    if (!row.contains("new") && !row.contains("log")) row.update(runs);
    if (!scenario.scenario) continue;
    Json& object = row["scenarios"].emplace_back(
        Json{{"scenario", name_of(*scenario.scenario)}, {"verdict", name_of(result.verdict)}});
    object.update(runs);
  }
  for (const comparison::Obstacle& obstacle : stack.obstacles) {
    Json& object = row["not_compared"].emplace_back(Json{{"reason", describe(obstacle)}});
    if (obstacle.scenario) object["scenario"] = name_of(*obstacle.scenario);
  }
  stacks_[stack.id] = parts_of(stack);
  stacks_[stack.id].row = std::move(row);
}

std::string EstateJson::write(const comparison::Estate& estate,
                              const std::vector<StackDigest>& digests) const {
  Json report{{"format", kReportFormat},
              {"verdict", name_of(estate.verdict)},
              {"summary", headline_of(estate)}};
  std::vector<check::Coverage> coverage;
  for (const StackResult& stack : estate.stacks) comparison::add_coverage(coverage, stack.coverage);
  const Json& last = stacks_.at(last_of(estate).id).row;
  for (const std::string_view key : kKeysOfLastStack) {
    if (last.contains(key)) report[std::string(key)] = last[std::string(key)];
  }
  if (!report.contains("log")) report["coverage"] = json_of(coverage);

  Json findings = Json::array();
  Json causes = Json::array();
  const auto add_findings = [&](const Parts& parts) {
    for (Json finding : parts.findings) {
      finding["cause"] = finding["cause"].get<std::size_t>() + causes.size();
      findings.push_back(std::move(finding));
    }
    append(causes, parts.causes);
  };
  if (estate.overall) add_findings(parts_of(*estate.overall));
  Json rows = Json::array();
  Json notes = Json::array();
  std::size_t allowed = 0;
  std::size_t baselined = 0;
  for (std::size_t at = 0; at < digests.size(); ++at) {
    const StackDigest& digest = digests[at];
    const Parts& parts = stacks_.at(estate.stacks[at].id);
    add_findings(parts);
    rows.emplace_back(parts.row)["summary"] = digest.headline();
    for (const std::string& remark : digest.remarks) {
      notes.push_back(digests.size() == 1 ? remark : digest.label + ": " + remark);
    }
    allowed += digest.allowed;
    baselined += digest.baselined;
  }
  if (estate.passed_over > 0) notes.push_back(passed_over_text(estate.passed_over));

  report["findings"] = std::move(findings);
  report["causes"] = std::move(causes);
  report["rules"] = Json::array();
  for (const RuleLine& rule : rules_of(estate, digests)) {
    report["rules"].push_back({{"name", rule.name}, {"status", name_of(rule.status)}});
    if (!rule.reason.empty()) report["rules"].back()["reason"] = rule.reason;
  }
  report["allowed"] = allowed;
  report["baselined"] = baselined;
  report["stale"] = Json::array();
  for (const check::StaleEntry& entry : estate.stale) report["stale"].push_back(describe(entry));
  report["notes"] = std::move(notes);
  report["stacks"] = std::move(rows);
  return json_text(report);
}

}  // namespace tfgd::report
