#include "check/rules/indexed_graph.h"

#include <set>

#include "base/sorted.h"

namespace tfgd::check {

IndexedGraph::IndexedGraph(const diff::CanonicalPhase& phase, std::optional<std::size_t> step)
    : IndexedGraph(phase, step ? phase.build().after_step(*step) : phase.build().graph) {}

IndexedGraph::IndexedGraph(const diff::CanonicalPhase& phase, const model::Graph& logged)
    : phase_(phase),
      nodes_(logged.nodes),
      graph_(phase.graph_of(logged)),
      selector_(phase, logged),
      reachability_(graph_),
      search_(graph_) {}

std::vector<NameId> IndexedGraph::nearest_actions(const graph::Group& from,
                                                  const std::function<bool(NameId)>& count) const {
  std::vector<NameId> actions;
  std::set<graph::Vertex> seen(from.begin(), from.end());
  for (graph::Group open = from; !open.empty();) {
    const graph::Vertex vertex = open.back();
    open.pop_back();
    for (const graph::Vertex next : graph_.successors(vertex)) {
      if (!seen.insert(next).second) continue;
      const NameId action = phase_.names_of(next).action;
      if (action == kNoName || !count(action)) {
        open.push_back(next);
      } else {
        actions.push_back(action);
      }
    }
  }
  return as_set(std::move(actions));
}

}  // namespace tfgd::check
