#include "explain/timeline.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/sorted.h"
#include "check/finding_key.h"
#include "dialect/renames.h"

namespace tfgd::explain {
namespace {

/// Something in which one run differs from the first.
using Change = std::variant<PipelineChange, EvalCountChange>;

std::set<Change> changes_in(const diff::PhaseDiff& phase) {
  std::set<Change> changes;
  for (const diff::StepRow& row : phase.steps) {
    if (row.change == diff::StepChange::same || row.change == diff::StepChange::changed) continue;
    const bool is_renamed = row.change == diff::StepChange::renamed;
    changes.insert(is_renamed ? PipelineChange{row.old_name, row.change, row.new_name}
                              : PipelineChange{row.name(), row.change});
  }
  // Which sequences are certain varies from run to run, but the totals do not.
  std::map<std::string_view, std::int64_t> growth;
  for (const diff::SequenceDiff& sequence : phase.evals.sequences) {
    const auto vertices = static_cast<std::int64_t>(sequence.vertices.size());
    for (const auto& [old_action, new_action] : sequence.rows) {
      growth[dialect::canonical_eval(old_action)] -= vertices;
      growth[dialect::canonical_eval(new_action)] += vertices;
    }
  }
  for (const diff::CountDiff& count : phase.evals.counts) {
    growth[dialect::canonical_eval(count.action)] += count.new_count - count.old_count;
  }
  for (const auto& [action, by] : growth) {
    if (action.empty() || by == 0) continue;
    changes.insert(EvalCountChange{by > 0, std::string(action)});
  }
  return changes;
}

bool could_show(const check::Result& result, model::PhaseKind kind, const Change& change) {
  const auto phase = std::ranges::find(result.phases, kind, &diff::PhaseDiff::kind);
  if (phase == result.phases.end()) return false;
  const auto* evals = std::get_if<EvalCountChange>(&change);
  if (evals == nullptr) return !phase->steps.empty();
  return phase->compares(diff::Layer::evals) &&
         (!phase->evals.common_only || dialect::is_common_action(evals->action));
}

void add_findings(const std::vector<check::Result>& results, Timeline& timeline) {
  struct Sightings {
    SeenFinding first;
    std::vector<std::size_t> runs;
  };
  std::map<check::FindingKey, Sightings> by_key;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const check::Result& result = results[index];
    for (const check::Finding& finding : result.findings) {
      by_key.try_emplace(check::key_of(finding, result.names()), Sightings{{&finding, &result}})
          .first->second.runs.push_back(index);
    }
  }
  for (const auto& [key, seen] : by_key) {
    TimelineRow row{seen.first, seen.first.finding->phases, {Presence::absent}};
    for (std::size_t index = 0; index < results.size(); ++index) {
      const bool was_compared =
          key.from.empty() || !set_both(row.phases, results[index].compared()).empty();
      const Presence otherwise = was_compared ? Presence::absent : Presence::unknown;
      row.presence.push_back(set_has(seen.runs, index) ? Presence::present : otherwise);
    }
    timeline.rows.push_back(std::move(row));
  }
}

void add_changes(const std::vector<check::Result>& results, Timeline& timeline) {
  std::map<std::pair<Change, model::PhaseKind>, std::vector<std::size_t>> runs_with;
  for (std::size_t index = 0; index < results.size(); ++index) {
    for (const diff::PhaseDiff& phase : results[index].phases) {
      for (const Change& change : changes_in(phase))
        runs_with[{change, phase.kind()}].push_back(index);
    }
  }
  std::map<std::pair<Change, std::vector<Presence>>, std::vector<model::PhaseKind>> phases_with;
  for (const auto& [key, runs] : runs_with) {
    const auto& [change, kind] = key;
    std::vector<Presence> presence{Presence::absent};
    for (std::size_t index = 0; index < results.size(); ++index) {
      const Presence otherwise =
          could_show(results[index], kind, change) ? Presence::absent : Presence::unknown;
      presence.push_back(set_has(runs, index) ? Presence::present : otherwise);
    }
    phases_with[{change, presence}].push_back(kind);
  }
  for (const auto& [key, phases] : phases_with) {
    TimelineRow& row = timeline.rows.emplace_back(TimelineRow{{}, phases, key.second});
    std::visit([&](const auto& change) { row.difference = change; }, key.first);
  }
}

}  // namespace

check::Severity TimelineRow::severity() const {
  const auto* seen = std::get_if<SeenFinding>(&difference);
  return seen == nullptr ? check::Severity::info : seen->finding->severity;
}

std::size_t TimelineRow::first_present() const {
  return std::ranges::find(presence, Presence::present) - presence.begin();
}

std::size_t TimelineRow::first_gone() const {
  const auto later = std::span(presence).subspan(first_present());
  return first_present() + (std::ranges::find(later, Presence::absent) - later.begin());
}

std::optional<std::pair<std::size_t, std::size_t>> Timeline::out_of_order() const {
  std::map<model::Product, std::pair<model::Version, std::size_t>> latest;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const model::Run& run = runs[index]->run();
    const std::optional<model::Version> version = model::parse_version(run.version);
    if (!version) continue;
    auto& [last_version, last_index] = latest[run.product];
    if (*version < last_version) return std::pair(last_index, index);
    last_version = *version;
    last_index = index;
  }
  return std::nullopt;
}

Timeline make_timeline(const std::vector<check::Result>& results) {
  Timeline timeline{{results.front().old_run}};
  for (const check::Result& result : results) {
    timeline.runs.push_back(result.new_run);
    timeline.verdicts.push_back(result.verdict);
  }
  add_findings(results, timeline);
  add_changes(results, timeline);
  std::ranges::stable_sort(timeline.rows, {}, [](const TimelineRow& row) {
    return std::tuple(row.topic(), -static_cast<int>(row.severity()), row.first_present());
  });
  return timeline;
}

}  // namespace tfgd::explain
