#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "diff/selection.h"
#include "graph/paths.h"
#include "graph/reachability.h"

namespace tfgd::check {

/// One graph that rules are held against, with all that they may ask of it worked out once.
class IndexedGraph {
 public:
  /// The finished graph, or the one after a step.
  IndexedGraph(const diff::CanonicalPhase& phase, std::optional<std::size_t> step);
  IndexedGraph(const IndexedGraph&) = delete;
  IndexedGraph& operator=(const IndexedGraph&) = delete;
  ~IndexedGraph() = default;

  [[nodiscard]] const diff::CanonicalPhase& phase() const { return phase_; }
  [[nodiscard]] const graph::Digraph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<model::Node>& nodes() const { return nodes_; }
  [[nodiscard]] const diff::Selector& selector() const { return selector_; }
  [[nodiscard]] const graph::Reachability& reachability() const { return reachability_; }
  [[nodiscard]] NameId id_of(const diff::Match& match) const {
    return phase_.run().shared().find(match.name).value();
  }
  graph::Path path(const graph::Group& from, const graph::Group& to) {
    return search_.shortest_path(from, to);
  }

  /// The actions that the vertices wait for with no other between, among those that `count`.
  [[nodiscard]] std::vector<NameId> nearest_actions(const graph::Group& from,
                                                    const std::function<bool(NameId)>& count) const;

 private:
  IndexedGraph(const diff::CanonicalPhase& phase, const model::Graph& logged);

  const diff::CanonicalPhase& phase_;
  std::vector<model::Node> nodes_;
  graph::Digraph graph_;
  diff::Selector selector_;
  graph::Reachability reachability_;
  graph::Search search_;
};

}  // namespace tfgd::check
