#include "diff/graph_diff.h"

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "graph/sorted.h"
#include "model/renames.h"

namespace tfgd {

Changes diff_graphs(const Snapshot& before, const Snapshot& after) {
  const auto old_nodes = before.nodes | ranges::views::transform(&Node::name) | ranges::to_vector;
  const auto new_nodes = after.nodes | ranges::views::transform(&Node::name) | ranges::to_vector;
  return {set_minus(new_nodes, old_nodes), set_minus(old_nodes, new_nodes),
          set_minus(after.edges, before.edges), set_minus(before.edges, after.edges)};
}

std::vector<TypeChange> diff_types(const Snapshot& before, const Snapshot& after,
                                   const NameTable& names, bool raw) {
  std::vector<TypeChange> changes;
  for (const Node& node : before.nodes) {
    const Node* other = after.find(node.name);
    if (other == nullptr || node.type == other->type || node.type == kNoName ||
        other->type == kNoName) {
      continue;
    }
    if (raw || canonical_type(names[node.type]) != canonical_type(names[other->type])) {
      changes.push_back({node.name, node.type, other->type});
    }
  }
  return changes;
}

}  // namespace tfgd
