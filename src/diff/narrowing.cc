#include "diff/narrowing.h"

#include <fmt/core.h>

#include <algorithm>

#include "diff/wording.h"
#include "input/error.h"
#include "input/text.h"
#include "model/address.h"

namespace tfgd {
namespace {

void keep_step(Result& result, const std::string& step) {
  std::vector<const PhaseView*> phases;
  for (PhaseDiff& phase : result.phases) {
    phases.insert(phases.end(), {phase.old_phase, phase.new_phase});
    std::erase_if(phase.steps,
                  [&](const StepRow& row) { return !is_step_named(row.name(), step); });
  }
  const auto has_step = [&](const PhaseView* phase) { return phase->find_step(step).has_value(); };
  if (!phases.empty() && std::ranges::none_of(phases, has_step)) refuse_step(step, phases);
}

void keep_focus(PhaseDiff& phase, const Narrowing& narrowing, const NameTable& names) {
  std::vector<std::optional<bool>> known(names.size());
  const auto is_hidden = [&](NameId name) {
    if (!known[name]) known[name] = !narrowing.shows(names[name]);
    return *known[name];
  };
  const auto keep_edges = [&](std::vector<Edge>& edges) {
    std::erase_if(edges, [&](Edge edge) { return is_hidden(edge.from) && is_hidden(edge.to); });
  };
  const auto keep = [&](Changes& changes) {
    std::erase_if(changes.added_nodes, is_hidden);
    std::erase_if(changes.removed_nodes, is_hidden);
    keep_edges(changes.added_edges);
    keep_edges(changes.removed_edges);
  };

  keep_edges(phase.ordering.lost.nearest);
  keep_edges(phase.ordering.added.nearest);
  keep(phase.graph);
  std::erase_if(phase.retyped, [&](const TypeChange& change) { return is_hidden(change.node); });
  for (StepRow& row : phase.steps) {
    keep(row.only_old);
    keep(row.only_new);
    if (!row.only_old.empty() || !row.only_new.empty()) continue;
    row.orders_actions = false;
    if (row.change == StepChange::changed) row.change = StepChange::same;
  }
  for (SequenceDiff& sequence : phase.evals.sequences) std::erase_if(sequence.vertices, is_hidden);
  std::erase_if(phase.evals.sequences,
                [](const SequenceDiff& diff) { return diff.vertices.empty(); });
  phase.evals.counts.clear();
}

bool has_focus(const RunView& run, const Narrowing& narrowing) {
  return std::ranges::any_of(run.phases(), [&](const PhaseView& phase) {
    return std::ranges::any_of(phase.build().graph.nodes, [&](Node node) {
      return narrowing.shows(phase.text_of(node.name));
    });
  });
}

bool is_asked_for(const Finding& finding, const Narrowing& narrowing) {
  const auto shows_phase = [&](PhaseKind kind) { return narrowing.shows(kind); };
  if (!finding.phases.empty() && std::ranges::none_of(finding.phases, shows_phase)) return false;
  if (finding.from.empty() && finding.subject.empty()) return true;
  return narrowing.shows(finding.from) || narrowing.shows(finding.to) ||
         narrowing.shows(finding.subject);
}

}  // namespace

bool Narrowing::shows(std::string_view name) const {
  if (focus.empty()) return true;
  // To focus on a module is to focus on all that is in it.
  while (!name.empty()) {
    if (std::ranges::any_of(focus, [&](const Glob& glob) { return glob.covers(name); }))
      return true;
    name = parse_address(name).module;
    consume_end(name, ".");
  }
  return false;
}

void narrow(Result& result, const Narrowing& narrowing) {
  std::erase_if(result.phases,
                [&](const PhaseDiff& phase) { return !narrowing.shows(phase.kind()); });
  if (narrowing.phase && result.old_run != nullptr && result.phases.empty()) {
    result.notes.push_back(
        fmt::format("{} is not a phase of both runs", name_of(*narrowing.phase)));
  }
  if (narrowing.step) keep_step(result, *narrowing.step);
  if (!narrowing.focus.empty()) {
    for (PhaseDiff& phase : result.phases) keep_focus(phase, narrowing, result.names());
    const bool matches = has_focus(*result.new_run, narrowing) ||
                         (result.old_run != nullptr && has_focus(*result.old_run, narrowing));
    result.notes.emplace_back(matches ? "differences outside --focus are not shown"
                                      : "--focus matches no vertex");
  }
  const std::size_t hidden = std::erase_if(result.findings, [&](const Finding& finding) {
    return finding.severity < result.failing_severity && !is_asked_for(finding, narrowing);
  });
  if (hidden > 0)
    result.notes.push_back(count_of(hidden, "finding") + " outside --phase or --focus");
}

void refuse_step(std::string_view step, const std::vector<const PhaseView*>& phases) {
  std::vector<std::string_view> names;
  for (const PhaseView* phase : phases) {
    for (const Step& known : phase->build().steps) names.push_back(known.name);
  }
  if (names.empty()) throw Error(fmt::format("the log has no steps; {}", kHowToCapture));
  throw Error(fmt::format("there is no step {}; the nearest is {}", printable(step),
                          nearest_step(step, names)));
}

}  // namespace tfgd
