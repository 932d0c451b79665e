#include "diff/run_diff.h"

#include <map>

#include "diff/eval_diff.h"
#include "diff/graph_diff.h"
#include "diff/ordering_diff.h"
#include "diff/step_diff.h"

namespace tfgd::diff {
namespace {

/// Whether the names of the steps are known, even if their graphs are not.
bool has_pipeline(const model::Build& build) {
  return build.steps_gap == model::Gap::none || build.steps_gap == model::Gap::untraced ||
         build.steps_gap == model::Gap::ambiguous;
}

/// The pairs of a set are treated alike, which those of a deposed object or a split resource are
/// not.
graph::Listing listing_for(const CanonicalPhase& old_phase, const CanonicalPhase& new_phase) {
  const bool is_plain = old_phase.run().heirs().empty() &&
                        old_phase.compared_actions() == old_phase.actions() &&
                        new_phase.compared_actions() == new_phase.actions();
  return is_plain ? graph::Listing::sets : graph::Listing::pairs;
}

PhaseDiff diff_phases(const CanonicalPhase& old_phase, const CanonicalPhase& new_phase) {
  PhaseDiff diff{&old_phase, &new_phase};
  for (const Layer layer : kLayers) {
    const NotComparable lacks{layer, lack_of(layer, old_phase.phase()),
                              lack_of(layer, new_phase.phase())};
    if (lacks.in_old || lacks.in_new) diff.not_comparable.push_back(lacks);
  }

  if (diff.compares(Layer::ordering)) {
    diff.ordering = diff_ordering(old_phase.graph(), existing_actions(old_phase, new_phase.run()),
                                  new_phase.graph(), existing_actions(new_phase, old_phase.run()),
                                  listing_for(old_phase, new_phase));
    forgive_splits(old_phase, new_phase, diff.ordering);
  }
  if (diff.compares(Layer::graph)) {
    const model::Graph before = old_phase.shown(old_phase.build().graph);
    const model::Graph after = new_phase.shown(new_phase.build().graph);
    diff.graph = diff_graphs(before, after);
    diff.rerouted = rerouted_edges(diff);
    diff.retyped = diff_types(before, after, new_phase.run().shared(), new_phase.run().is_raw());
  }
  if (has_pipeline(old_phase.build()) && has_pipeline(new_phase.build())) {
    diff.steps = diff_steps(old_phase, new_phase, diff.compares(Layer::steps));
  }
  if (diff.compares(Layer::evals)) {
    diff.evals = diff_evals(old_phase, *old_phase.phase().walk, new_phase, *new_phase.phase().walk);
  }
  return diff;
}

}  // namespace

RunDiff diff_runs(const CanonicalRun& old_run, const CanonicalRun& new_run) {
  RunDiff diff;
  std::multimap<model::PhaseKind, const CanonicalPhase*> unpaired;
  for (const CanonicalPhase& phase : old_run.phases()) unpaired.emplace(phase.kind(), &phase);
  for (const CanonicalPhase& phase : new_run.phases()) {
    const auto old = unpaired.lower_bound(phase.kind());
    if (old == unpaired.end() || old->first != phase.kind()) {
      diff.only_new.push_back(phase.kind());
      continue;
    }
    diff.phases.push_back(diff_phases(*old->second, phase));
    unpaired.erase(old);
  }
  for (const auto& [kind, phase] : unpaired) diff.only_old.push_back(kind);
  return diff;
}

}  // namespace tfgd::diff
