#include "graph/paths.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/sorted.h"
#include "graph/components.h"

namespace tfgd::graph {

std::vector<Edge> edges_of(std::span<const Vertex> path) {
  std::vector<Edge> edges;
  for (std::size_t at = 1; at < path.size(); ++at) edges.push_back({path[at - 1], path[at]});
  return edges;
}

Search::Search(const Digraph& graph) : graph_(&graph), marks_(graph.size()) {}

bool Search::explore(std::span<const Vertex> sources,
                     const std::function<bool(Vertex)>& is_target) {
  ++search_;
  found_.clear();
  const auto expand = [&](Vertex vertex, bool is_source) {
    return std::ranges::any_of(graph_->successors(vertex), [&](Vertex next) {
      if (marks_[next].search == search_) return false;
      marks_[next] = {search_, vertex, is_source};
      found_.push_back(next);
      return is_target && is_target(next);
    });
  };
  for (const Vertex source : sources) {
    if (expand(source, true)) return true;
  }
  for (std::size_t next = 0; next < found_.size();) {
    if (expand(found_[next++], false)) return true;
  }
  return false;
}

std::vector<Vertex> Search::reachable(std::span<const Vertex> sources) {
  explore(sources, nullptr);
  return found_;
}

std::vector<Vertex> Search::closure_of(std::span<const Vertex> sources) {
  std::vector<Vertex> closure = reachable(sources);
  closure.insert(closure.end(), sources.begin(), sources.end());
  return as_set(std::move(closure));
}

Path Search::shortest_path(std::span<const Vertex> sources,
                           const std::function<bool(Vertex)>& is_target) {
  if (!explore(sources, is_target)) return {};
  Path path{found_.back()};
  for (bool at_source = false; !at_source;) {
    const Mark& mark = marks_[path.back()];
    path.push_back(mark.parent);
    at_source = mark.parent_is_source;
  }
  std::ranges::reverse(path);
  return path;
}

Path Search::shortest_path(std::span<const Vertex> sources, std::span<const Vertex> targets) {
  if (targets.empty()) return {};
  return shortest_path(sources,
                       [&](Vertex vertex) { return std::ranges::binary_search(targets, vertex); });
}

std::vector<Path> shortest_cycles(const Digraph& graph) {
  constexpr std::size_t kMostStarts = 1000;
  const Components components = find_components(graph);

  std::vector<Edge> inner = graph.edges();
  std::erase_if(inner,
                [&](Edge edge) { return components.of[edge.from] != components.of[edge.to]; });
  const Digraph loops(graph.size(), inner);
  Search search(loops);

  std::map<Vertex, Path> shortest;
  std::vector<std::size_t> starts(components.size());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const Vertex component = components.of[vertex];
    if (!components.cyclic[component] || ++starts[component] > kMostStarts) continue;
    const std::array start{vertex};
    Path loop = search.shortest_path(start, start);
    Path& best = shortest[component];
    if (best.empty() || loop.size() < best.size()) best = std::move(loop);
  }

  std::vector<Path> cycles;
  cycles.reserve(shortest.size());
  for (auto& [component, loop] : shortest) cycles.push_back(std::move(loop));
  return cycles;
}

}  // namespace tfgd::graph
