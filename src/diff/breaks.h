#pragma once

// Where an ordering breaks: the edge of its path after the last vertex that is still reached.
//
//     holder:  app ──▶ local.x ──▶ var.ids ──▶ subnet
//     other:   app ──▶ local.y ──▶ var.ids     subnet
//
// Both `app` and `var.ids` lost an edge, but only `var.ids -> subnet` is why app no longer waits.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "diff/canonical_run.h"
#include "graph/paths.h"

namespace tfgd::diff {

/// Finds the breaks of orderings that hold in one phase and not in another.
class BreakFinder {
 public:
  /// Which end of its orderings an anchor is.
  enum class Anchor : std::uint8_t { waits, is_awaited };

  BreakFinder(const CanonicalPhase& holder, const CanonicalPhase& other, Anchor anchor);
  BreakFinder(const BreakFinder&) = delete;
  BreakFinder& operator=(const BreakFinder&) = delete;
  ~BreakFinder() = default;

  /// For two actions, an edge of the holder's graph. None if they are not ordered there, or are in
  /// both. An anchor other than the last one costs a search of each graph.
  std::optional<graph::Edge> find(NameId anchor, NameId far_end);

  /// Where one path of the holder breaks: the edge after its last intact vertex, and those that go
  /// on through vertices which the other phase lacks. `other_sources` stand for its start there.
  std::span<const graph::Vertex> find_on(const graph::Path& path,
                                         const graph::Group& other_sources);

 private:
  void search_from(NameId anchor);
  /// Whether an anchor has the neighbours of the last one searched, as most in a module do.
  [[nodiscard]] bool is_like_last(const graph::Group& sources,
                                  const graph::Group& other_sources) const;
  void mark_kept(const graph::Group& sources);
  /// Whether a vertex of the holder comes before any break. `before` leads to it, and does.
  [[nodiscard]] bool is_intact(graph::Vertex vertex, bool follows_intact, NameId before) const;

  struct Reached {
    std::uint32_t search = 0;  ///< The rest is valid only if this is the current one.
    bool is_intact = false;
    graph::Edge broken;
  };

  const CanonicalPhase& holder_;
  const CanonicalPhase& other_;
  Anchor direction_;
  graph::Digraph holder_graph_;  ///< Turned round for an anchor that is awaited.
  graph::Digraph other_graph_;
  graph::Search other_search_{other_graph_};
  std::vector<NameId> other_names_;  ///< A sorted set.

  NameId anchor_ = kNoName;
  const graph::Group* searched_ = nullptr;  ///< The vertices from which the last search began.
  const graph::Group* other_searched_ = nullptr;
  std::optional<graph::Vertex> twin_;  ///< The anchor's, if it borrows that search.
  graph::Group marked_from_;           ///< The other phase's vertices, for which `kept_` holds.
  std::uint32_t search_ = 0;
  std::uint64_t visits_ = 0;
  std::vector<Reached> reached_;     ///< By the holder's vertex.
  std::vector<std::uint32_t> kept_;  ///< By name: the last search to reach it in the other graph.
};

}  // namespace tfgd::diff
