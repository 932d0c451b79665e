#include "diff/shadow_diff.h"

#include "diff/eval_diff.h"
#include "diff/graph_diff.h"
#include "diff/ordering_diff.h"

namespace tfgd {
namespace {

OrderingDiff diff_shadow_ordering(const PhaseView& phase, const Shadow& shadow) {
  if (!shadow.graph || !phase.build().is_whole()) return {};
  return diff_ordering(phase.graph(), phase.actions(), phase.graph_of(*shadow.graph),
                       phase.group_by(&VertexNames::action, *shadow.graph));
}

Snapshot visited(const PhaseView& phase, const Walk& walk) {
  Snapshot vertices;
  for (const Visit& visit : walk.visits) vertices.nodes.push_back({visit.vertex});
  return phase.shown(vertices);
}

}  // namespace

ShadowDiff diff_shadow(const PhaseView& phase, const Shadow& shadow) {
  ShadowDiff diff{.ordering = diff_shadow_ordering(phase, shadow)};
  if (shadow.graph && phase.build().is_whole()) {
    diff.graph = diff_graphs(phase.shown(phase.build().graph), phase.shown(*shadow.graph));
  }
  const std::optional<Walk>& real = phase.phase().walk;
  if (real && real->gap == Gap::none && shadow.walk.gap == Gap::none) {
    diff.walks_compared = true;
    diff.visits = diff_graphs(visited(phase, *real), visited(phase, shadow.walk));
    diff.evals = diff_evals(phase, *real, phase, shadow.walk);
  }
  return diff;
}

bool shadow_disagrees(const PhaseView& phase) {
  const std::optional<Shadow>& shadow = phase.phase().shadow;
  if (!shadow) return false;
  if (shadow->verdict == ShadowVerdict::error) return true;
  const OrderingDiff ordering = diff_shadow_ordering(phase, *shadow);
  return !ordering.lost.nearest.empty() || !ordering.added.nearest.empty();
}

}  // namespace tfgd
