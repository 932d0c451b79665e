#include "report/json/json_report.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/digest.h"
#include "report/json/json_parts.h"
#include "report/wording/cause_text.h"
#include "report/wording/estate_text.h"
#include "report/wording/graph_text.h"
#include "report/wording/result_text.h"

namespace tfgd::report {
namespace {

Json json_of_step(const diff::StepRow& row, const diff::PhaseDiff& phase, const NameTable& names) {
  Json object{{"name", row.name()}, {"change", name_of(row.change)}};
  const auto add_side = [&](const char* key, std::optional<std::size_t> index,
                            const diff::CanonicalPhase& side, const diff::Changes& changes) {
    if (!index) return;
    const model::Step& step = side.build().steps[*index];
    Json entry{{"name", step.name}, {"position", *index + 1}, {"line", line_or_null(step.line)}};
    if (phase.compares(diff::Layer::steps)) add_changes(entry, changes, names);
    object[key] = std::move(entry);
  };
  add_side("old", row.old_index, *phase.old_phase, row.only_old);
  add_side("new", row.new_index, *phase.new_phase, row.only_new);
  return object;
}

Json json_of_phase(const diff::PhaseDiff& phase, const NameTable& names) {
  Json object{{"phase", name_of(phase.kind())}, {"ordering", json_of(phase.ordering, names)}};
  add_changes(object, phase.graph, names);

  std::vector<diff::TypeChange> retyped = phase.retyped;
  std::ranges::sort(retyped, {},
                    [&](const diff::TypeChange& change) { return names[change.node]; });
  Json& changed = object["nodes"]["changed"] = Json::array();
  for (const auto& [node, old_type, new_type] : retyped) {
    changed.push_back({{"name", names[node]}, {"old", names[old_type]}, {"new", names[new_type]}});
  }

  Json& steps = object["steps"] = Json::array();
  for (const diff::StepRow& row : phase.steps) {
    if (row.change != diff::StepChange::same) steps.push_back(json_of_step(row, phase, names));
  }
  object["evals"] = json_of(phase.evals, names);
  Json& gaps = object["not_comparable"] = Json::array();
  for (const diff::NotComparable& lacked : phase.not_comparable) {
    gaps.push_back({{"layer", name_of(lacked.layer)}, {"reason", explain(lacked)}});
  }
  return object;
}

using comparison::StackResult;

/// What the top level repeats of a stack that is alone.
constexpr auto kKeysOfRuns = word_list("old", "new", "log", "only_old", "only_new", "phases");

Json json_of_runs(const StackResult& stack, const check::Result& result) {
  if (result.old_run == nullptr) {
    if (result.new_run->phases().empty()) return Json::object();
    const char* key = stack.standing == StackResult::Standing::missing ? "old"
                      : stack.standing == StackResult::Standing::added ? "new"
                                                                       : "log";
    return {{key, json_of(*result.new_run)}};
  }
  Json phases = Json::array();
  for (const diff::PhaseDiff& phase : result.phases)
    phases.push_back(json_of_phase(phase, result.names()));
  return {{"old", json_of(*result.old_run)},
          {"new", json_of(*result.new_run)},
          {"only_old", json_of(result.only_old)},
          {"only_new", json_of(result.only_new)},
          {"phases", std::move(phases)}};
}

Json json_of_cause(const comparison::MergedCause& merged_cause, const comparison::Merged& merged) {
  const explain::Cause& cause = *merged_cause.cause;
  const check::Result& result = *merged_cause.result;
  const NameTable& names = result.names();
  const GroupText text = describe(merged_cause, merged);
  Json object{{"kind", name_of(cause.kind)},
              {"origin", name_of(cause.origin)},
              {"findings", merged_cause.findings.size()},
              {"message", text.message}};
  if (!text.cause.empty()) object["reason"] = text.cause;
  if (const std::string remedy = remedy_for(cause, result); !remedy.empty())
    object["remedy"] = remedy;
  if (cause.subject != kNoName) object["subject"] = names[cause.subject];
  if (cause.kind == explain::Reason::Kind::declaration && !cause.words.empty())
    object["subject"] = cause.words[0];
  if (!cause.dropped.empty()) object["dropped"] = json_of(cause.dropped, names);
  if (!cause.gained.empty()) object["gained"] = json_of(cause.gained, names);
  if (const model::Place* place = place_of(cause, result)) object["place"] = json_of(*place);
  return object;
}

Json json_of_stack(const StackResult& stack, const StackDigest& digest) {
  Json row{{"stack", stack.label},
           {"verdict", name_of(stack.verdict)},
           {"summary", digest.headline()},
           {"standing", name_of(stack.standing)},
           {"coverage", json_of(stack.coverage)}};
  if (!stack.old_label.empty()) row["old_stack"] = stack.old_label;
  for (const comparison::ScenarioResult& scenario : stack.scenarios) {
    const Json runs = json_of_runs(stack, scenario.result);
    if (!row.contains("new") && !row.contains("log")) row.update(runs);
    if (!scenario.scenario) continue;
    row["scenarios"]
        .emplace_back(Json{{"scenario", name_of(*scenario.scenario)},
                           {"verdict", name_of(scenario.result.verdict)}})
        .update(runs);
  }
  for (const comparison::Obstacle& obstacle : stack.obstacles) {
    Json& object = row["not_compared"].emplace_back(Json{{"reason", describe(obstacle)}});
    if (obstacle.scenario) object["scenario"] = name_of(*obstacle.scenario);
  }
  return row;
}

class JsonReport final : public Writer {
 public:
  [[nodiscard]] View view() const override { return View::listed; }

  void add(const StackResult& stack, bool /*is_only*/) override {
    const StackDigest& digest = digester_.add(stack, false);
    Parts& parts = stacks_[stack.id] = parts_of(stack);
    parts.row = json_of_stack(stack, digest);
    parts.notes = digest.notes;
  }

  std::string finish(const comparison::Estate& estate) override {
    const Digest digest = digester_.finish(estate);
    const bool is_one = estate.stacks.size() == 1;
    Json report{{"format", kReportFormat},
                {"verdict", name_of(estate.verdict)},
                {"summary", digest.headline}};
    if (estate.is_diff) report["coverage"] = json_of(estate.total().coverage);
    for (const char* key : {"findings", "causes", "rules", "stale", "notes", "stacks"}) {
      report[key] = Json::array();
    }
    if (estate.overall) add_findings(report, parts_of(*estate.overall));
    for (const StackResult& stack : estate.stacks) {
      Parts& parts = stacks_.at(stack.id);
      for (const std::string& note : parts.notes) {
        report["notes"].push_back(is_one ? note : stack.label + ": " + note);
      }
      for (const std::string_view key : kKeysOfRuns) {
        if (is_one && parts.row.contains(key)) report[std::string(key)] = parts.row[key];
      }
      report["stacks"].push_back(std::move(parts.row));
      add_findings(report, std::move(parts));
    }
    if (estate.passed_over > 0) report["notes"].push_back(passed_over_text(estate.passed_over));
    for (const RuleLine& rule : digest.rules) {
      report["rules"].push_back({{"name", rule.name}, {"status", name_of(rule.status)}});
      if (!rule.reason.empty()) report["rules"].back()["reason"] = rule.reason;
    }
    for (const check::StaleEntry& entry : estate.stale) report["stale"].push_back(describe(entry));
    report["allowed"] = digest.allowed;
    report["baselined"] = digest.baselined;
    return json_text(report);
  }

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): making a null Json cannot throw.
  struct Parts {
    std::vector<Json> findings;
    std::vector<Json> causes;  ///< To which those point, from 0.
    Json row;
    std::vector<std::string> notes;
  };

  static Parts parts_of(const StackResult& stack) {
    Parts parts;
    for (const comparison::MergedFinding& merged : stack.merged.findings) {
      Json& object = parts.findings.emplace_back(json_of(*merged.finding, *merged.result));
      object["phases"] = json_of(merged.phases);
      object["cause"] = merged.cause;
      if (!stack.label.empty()) object["stack"] = stack.label;
      for (const model::Scenario scenario : merged.scenarios) {
        object["scenarios"].push_back(name_of(scenario));
      }
    }
    for (const comparison::MergedCause& cause : stack.merged.causes) {
      Json& object = parts.causes.emplace_back(json_of_cause(cause, stack.merged));
      if (!stack.label.empty()) object["stack"] = stack.label;
    }
    return parts;
  }

  static void add_findings(Json& report, Parts parts) {
    for (Json& finding : parts.findings) {
      finding["cause"] = finding["cause"].get<std::size_t>() + report["causes"].size();
      report["findings"].push_back(std::move(finding));
    }
    for (Json& cause : parts.causes) report["causes"].push_back(std::move(cause));
  }

  Digester digester_{{.most_alike = 1}, false};
  std::map<std::size_t, Parts> stacks_;  ///< By id.
};

}  // namespace

std::unique_ptr<Writer> json_writer() {
  return std::make_unique<JsonReport>();
}

}  // namespace tfgd::report
