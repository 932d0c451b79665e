#include "diff/graph_diff.h"

#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "dialect/renames.h"
#include "diff/build_history.h"

namespace tfgd::diff {

Changes diff_graphs(const model::Graph& before, const model::Graph& after) {
  const std::vector<NameId> old_nodes = mapped(before.nodes, &model::Node::name);
  const std::vector<NameId> new_nodes = mapped(after.nodes, &model::Node::name);
  return {set_minus(new_nodes, old_nodes), set_minus(old_nodes, new_nodes),
          set_minus(after.edges, before.edges), set_minus(before.edges, after.edges)};
}

std::vector<graph::Edge> rerouted_edges(const PhaseDiff& phase) {
  const std::vector<graph::Edge>& removed = phase.graph.removed_edges;
  if (removed.empty()) return {};
  BuildHistory now(*phase.new_phase);
  std::vector<graph::Group> counterparts(phase.new_phase->run().shared().size());
  for (const model::Node& node : phase.old_phase->build().graph.nodes) {
    const VertexNames& names = phase.old_phase->names_of(node.name);
    if (const graph::Group* group = now.counterpart(names)) counterparts[names.shown] = *group;
  }
  return graph::holding({phase.new_phase->graph(), counterparts}, removed);
}

std::vector<TypeChange> diff_types(const model::Graph& before, const model::Graph& after,
                                   const NameTable& names, bool raw) {
  std::vector<TypeChange> changes;
  for (const model::Node& node : before.nodes) {
    const model::Node* other = after.find(node.name);
    if (other == nullptr || node.type == other->type || node.type == kNoName ||
        other->type == kNoName) {
      continue;
    }
    if (raw ||
        dialect::canonical_type(names[node.type]) != dialect::canonical_type(names[other->type])) {
      changes.push_back({node.name, node.type, other->type});
    }
  }
  return changes;
}

}  // namespace tfgd::diff
