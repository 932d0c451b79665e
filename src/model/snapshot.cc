#include "model/snapshot.h"

#include <range/v3/algorithm/unique.hpp>

#include "graph/sorted.h"

namespace tfgd {
namespace {

Snapshot without(const Snapshot& graph, const Snapshot& part) {
  return {set_minus(graph.nodes, part.nodes), set_minus(graph.edges, part.edges)};
}

}  // namespace

const Node* Snapshot::find(NameId name) const {
  if (nodes.empty()) return nullptr;
  // A binary search that compiles to no branches: those of std::lower_bound are mispredicted.
  const Node* node = nodes.data();
  for (std::size_t left = nodes.size(); left > 1; left -= left / 2) {
    node += node[left / 2].name <= name ? left / 2 : 0;
  }
  return node->name == name ? node : nullptr;
}

void Snapshot::normalize() {
  make_set(nodes);
  nodes.erase(ranges::unique(nodes, {}, &Node::name), nodes.end());
  make_set(edges);
}

Delta delta_between(const Snapshot& before, const Snapshot& after) {
  return {without(after, before), without(before, after)};
}

void apply_delta(const Delta& delta, Snapshot& graph) {
  if (delta.empty()) return;
  graph = without(graph, delta.removed);
  graph = {set_either(graph.nodes, delta.added.nodes), set_either(graph.edges, delta.added.edges)};
}

}  // namespace tfgd
