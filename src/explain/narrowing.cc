#include "explain/narrowing.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "check/finding_key.h"
#include "check/ordering_sets.h"
#include "model/address.h"

namespace tfgd::explain {
namespace {

void keep_step(check::Result& result, const std::string& step) {
  require_step(result, step);
  bool is_shown = false;
  for (diff::PhaseDiff& phase : result.phases) {
    std::erase_if(phase.steps,
                  [&](const diff::StepRow& row) { return !diff::is_step_named(row.name(), step); });
    is_shown = is_shown || !phase.steps.empty();
  }
  if (!is_shown) result.notes.emplace_back(check::note::StepNotShown{step});
}

/// Whether --focus hides a name, asked once for each.
class Hider {
 public:
  Hider(const Narrowing& narrowing, const NameTable& names)
      : narrowing_(narrowing), names_(names), known_(names.size()) {}

  bool hides(NameId name) {
    if (!known_[name]) known_[name] = !narrowing_.shows(names_[name]);
    return *known_[name];
  }

  std::vector<NameId> shown_among(std::span<const NameId> names) {
    std::vector<NameId> shown(names.begin(), names.end());
    std::erase_if(shown, [&](NameId name) { return hides(name); });
    return shown;
  }

 private:
  const Narrowing& narrowing_;
  const NameTable& names_;
  std::vector<std::optional<bool>> known_;
};

void keep_focus(graph::NearestPairs& pairs, Hider& hider) {
  std::erase_if(pairs.nearest,
                [&](graph::Edge pair) { return hider.hides(pair.from) && hider.hides(pair.to); });
  for (const auto& [pair, targets] : std::exchange(pairs.sets, {})) {
    if (!hider.hides(pair.from)) {
      pairs.sets.emplace(pair, targets);
    } else if (std::vector<NameId> shown = hider.shown_among(*targets); !shown.empty()) {
      pairs.nearest.push_back({pair.from, shown[0]});
      pairs.sets.emplace(pairs.nearest.back(),
                         std::make_shared<const std::vector<NameId>>(std::move(shown)));
    }
  }
  make_set(pairs.nearest);
}

/// Leaves of each set the pairs in focus, if any are. Returns how many others there were.
std::size_t keep_focus_of_sets(check::Result& result, Hider& hider) {
  std::size_t hidden = 0;
  for (check::Finding& finding : result.findings) {
    if (finding.count() == 1 || finding.severity >= result.failing_severity ||
        !hider.hides(finding.from))
      continue;
    std::vector<NameId> shown = hider.shown_among(check::targets_of(finding));
    if (shown.empty()) continue;
    hidden += finding.count() - shown.size();
    finding = check::part_of(finding, std::move(shown), result.names());
  }
  return hidden;
}

void keep_focus(diff::PhaseDiff& phase, Hider& hider) {
  const auto is_hidden = [&](NameId name) { return hider.hides(name); };
  const auto keep_edges = [&](std::vector<graph::Edge>& edges) {
    std::erase_if(edges,
                  [&](graph::Edge edge) { return is_hidden(edge.from) && is_hidden(edge.to); });
  };
  const auto keep = [&](diff::Changes& changes) {
    std::erase_if(changes.added_nodes, is_hidden);
    std::erase_if(changes.removed_nodes, is_hidden);
    keep_edges(changes.added_edges);
    keep_edges(changes.removed_edges);
  };

  keep_focus(phase.ordering.lost, hider);
  keep_focus(phase.ordering.added, hider);
  keep(phase.graph);
  keep_edges(phase.rerouted);
  std::erase_if(phase.retyped,
                [&](const diff::TypeChange& change) { return is_hidden(change.node); });
  for (diff::StepRow& row : phase.steps) {
    keep(row.only_old);
    keep(row.only_new);
    if (!row.only_old.empty() || !row.only_new.empty()) continue;
    row.orders_actions = false;
    if (row.change == diff::StepChange::changed) row.change = diff::StepChange::same;
  }
  for (diff::SequenceDiff& sequence : phase.evals.sequences)
    std::erase_if(sequence.vertices, is_hidden);
  std::erase_if(phase.evals.sequences,
                [](const diff::SequenceDiff& diff) { return diff.vertices.empty(); });
  phase.evals.counts.clear();
}

bool has_focus(const diff::CanonicalRun& run, const Narrowing& narrowing) {
  return std::ranges::any_of(run.phases(), [&](const diff::CanonicalPhase& phase) {
    return std::ranges::any_of(phase.build().graph.nodes, [&](model::Node node) {
      return narrowing.shows(phase.text_of(node.name));
    });
  });
}

bool is_asked_for(const check::Finding& finding, const Narrowing& narrowing,
                  const NameTable& names) {
  const auto shows_phase = [&](model::PhaseKind kind) { return narrowing.shows(kind); };
  if (!finding.phases.empty() && std::ranges::none_of(finding.phases, shows_phase)) return false;
  const check::FindingKey key = check::key_of(finding, names);
  if (key.from.empty() && key.subject.empty()) return true;
  return narrowing.shows(key.from) || narrowing.shows(key.to) || narrowing.shows(key.subject);
}

}  // namespace

bool Narrowing::shows(std::string_view name) const {
  if (focus.empty()) return true;
  // To focus on a module is to focus on all that is in it.
  while (!name.empty()) {
    if (std::ranges::any_of(focus, [&](const model::Glob& glob) { return glob.covers(name); }))
      return true;
    name = model::call_of(model::parse_address(name).module);
  }
  return false;
}

void narrow(check::Result& result, const Narrowing& narrowing) {
  std::erase_if(result.phases,
                [&](const diff::PhaseDiff& phase) { return !narrowing.shows(phase.kind()); });
  if (narrowing.phase && result.old_run != nullptr && result.phases.empty()) {
    result.notes.emplace_back(check::note::PhaseNotShared{*narrowing.phase});
  }
  if (narrowing.step) keep_step(result, *narrowing.step);
  std::size_t hidden = 0;
  if (!narrowing.focus.empty()) {
    Hider hider(narrowing, result.names());
    for (diff::PhaseDiff& phase : result.phases) keep_focus(phase, hider);
    hidden = keep_focus_of_sets(result, hider);
    const bool matches = has_focus(*result.new_run, narrowing) ||
                         (result.old_run != nullptr && has_focus(*result.old_run, narrowing));
    result.notes.emplace_back(check::note::Focused{matches});
  }
  std::erase_if(result.findings, [&](const check::Finding& finding) {
    if (finding.severity >= result.failing_severity ||
        is_asked_for(finding, narrowing, result.names()))
      return false;
    hidden += finding.count();
    return true;
  });
  if (hidden > 0) result.notes.emplace_back(check::note::Hidden{hidden});
}

void require_step(const check::Result& result, std::string_view step) {
  std::vector<const diff::CanonicalPhase*> phases;
  for (const diff::CanonicalRun* run : {result.old_run, result.new_run}) {
    if (run == nullptr) continue;
    for (const diff::CanonicalPhase& phase : run->phases()) {
      // A lean snapshot does not say which steps its run had.
      if (phase.find_step(step) || phase.build().is_lean()) return;
      if (!phase.build().steps.empty()) phases.push_back(&phase);
    }
  }
  if (!phases.empty()) refuse_step(step, phases);
}

void refuse_step(std::string_view step, const std::vector<const diff::CanonicalPhase*>& phases) {
  std::vector<std::string_view> names;
  for (const diff::CanonicalPhase* phase : phases) {
    for (const model::Step& known : phase->build().steps) names.push_back(known.name);
  }
  if (!phases.empty() && phases.front()->build().is_lean()) {
    throw Error(fmt::format("there are no steps: {}", model::kLeanLacksIt));
  }
  if (names.empty()) throw Error(fmt::format("the log has no steps; {}", model::kHowToCapture));
  throw Error(fmt::format("there is no step {}; the nearest is {}", printable(step),
                          diff::nearest_step(step, names)));
}

}  // namespace tfgd::explain
