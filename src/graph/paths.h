#pragma once

// Shortest paths and loops: the witnesses that a report shows for an ordering or a cycle.

#include <functional>
#include <span>
#include <vector>

#include "graph/digraph.h"

namespace tfgd::graph {

/// Vertices in the order in which they wait for each other. Empty for "no path".
using Path = std::vector<Vertex>;

std::vector<Edge> edges_of(std::span<const Vertex> path);

/// Breadth-first searches on one graph. Each costs only what it visits, so many small searches
/// of a large graph stay cheap. Paths have at least one edge.
class Search {
 public:
  /// O(V). The graph must outlive the search.
  explicit Search(const Digraph& graph);

  /// Every vertex that some source reaches, nearest first. That includes a source only if a path
  /// leads to it.
  std::vector<Vertex> reachable(std::span<const Vertex> sources);
  /// The sources and all that they reach, as a sorted set.
  std::vector<Vertex> closure_of(std::span<const Vertex> sources);
  /// A shortest path from any source to any vertex that `is_target`.
  Path shortest_path(std::span<const Vertex> sources, const std::function<bool(Vertex)>& is_target);
  /// The same for a sorted list of targets.
  Path shortest_path(std::span<const Vertex> sources, std::span<const Vertex> targets);

 private:
  /// Fills `found_`, and stops early if it has just found a target.
  bool explore(std::span<const Vertex> sources, const std::function<bool(Vertex)>& is_target);

  /// Valid only if `search` is the current one, so nothing is cleared between searches.
  struct Mark {
    std::uint32_t search = 0;
    Vertex parent = 0;
    bool parent_is_source = false;
  };

  const Digraph* graph_;
  std::vector<Mark> marks_;
  std::vector<Vertex> found_;
  std::uint32_t search_ = 0;
};

/// One shortest loop from each cyclic component; its first vertex is repeated at its end.
/// Exact for components of up to 1,000 vertices; larger ones are searched from that many starts.
/// Each start costs a search of its component.
std::vector<Path> shortest_cycles(const Digraph& graph);

}  // namespace tfgd::graph
