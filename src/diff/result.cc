#include "diff/result.h"

#include <algorithm>

#include "graph/sorted.h"

namespace tfgd {

bool PhaseDiff::compares(Layer layer) const {
  return std::ranges::find(not_comparable, layer, &NotComparable::layer) == not_comparable.end();
}

std::size_t PhaseDiff::changed_steps() const {
  return steps.size() - std::ranges::count(steps, StepChange::same, &StepRow::change);
}

bool PhaseDiff::differs() const {
  return !ordering.lost.nearest.empty() || !ordering.added.nearest.empty() || !graph.empty() ||
         !retyped.empty() || changed_steps() > 0 || !evals.sequences.empty() ||
         !evals.counts.empty();
}

std::vector<PhaseKind> Result::compared() const {
  std::vector<PhaseKind> kinds;
  for (const PhaseDiff& phase : phases) {
    if (phase.compares(Layer::ordering)) kinds.push_back(phase.kind());
  }
  return as_set(std::move(kinds));
}

std::size_t Result::count(RuleStatus status) const {
  return std::ranges::count(rules, status, &RuleOutcome::status);
}

}  // namespace tfgd
