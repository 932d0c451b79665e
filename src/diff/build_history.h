#pragma once

// Which step of a build made an edge, and which unmade it. Asking about a removal replays the
// build up to each step that removed edges, and keeps those graphs.

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "diff/canonical_run.h"
#include "graph/paths.h"

namespace tfgd::diff {

/// An edge, and the step that put it there or took it away.
struct Link {
  NameId from = kNoName;  ///< As shown.
  NameId to = kNoName;
  const model::Step* step = nullptr;  ///< Null if the log does not tell.
  bool is_stored = false;             ///< It comes from dependencies that the state records.
};

/// What became of an edge on the side where an ordering does not hold.
enum class Fate : std::uint8_t { never_added, removed, reversed, unknown };
constexpr auto words_for(Fate /*unused*/) {
  return word_list("never-added", "removed", "reversed", "unknown");
}

/// Finds paths in one build, and the steps that made and unmade their edges.
class BuildHistory {
 public:
  explicit BuildHistory(const CanonicalPhase& phase);

  [[nodiscard]] const CanonicalPhase& phase() const { return *phase_; }

  /// A shortest path in the finished graph. `to` must be sorted.
  graph::Path path(const graph::Group& from, const graph::Group& to) {
    return search_.shortest_path(from, to);
  }

  /// The vertices here that stand for a vertex of another build: its namesakes or, where the
  /// versions differ in granularity, its action's. Null if there are none.
  const graph::Group* counterpart(const VertexNames& names);

  /// The last step to add an edge, if the log tells.
  [[nodiscard]] std::optional<std::size_t> step_that_added(graph::Edge edge) const;
  /// The edge that completed a path.
  [[nodiscard]] graph::Edge last_added(std::span<const graph::Vertex> path) const;
  [[nodiscard]] Link link(graph::Edge edge) const { return link(edge, step_that_added(edge)); }
  [[nodiscard]] Link link(graph::Edge edge, std::optional<std::size_t> step) const;
  [[nodiscard]] std::vector<Link> links(const graph::Path& path) const;

  struct Removal {
    Fate fate = Fate::removed;
    Link link;         ///< With the step that removed it.
    graph::Path path;  ///< As it ran just before that step.
  };
  /// For groups with no path between them now, the step after which there never was one again.
  /// This asks about paths and not edges, so it cannot blame the transitive reduction.
  std::optional<Removal> removal(const graph::Group& from, const graph::Group& to);

 private:
  struct Earlier {
    explicit Earlier(graph::Digraph after_step) : graph(std::move(after_step)) {}

    graph::Digraph graph;
    graph::Search search{graph};
  };

  const CanonicalPhase* phase_;
  graph::Search search_;
  std::optional<Groups> by_name_;
  std::map<std::size_t, std::unique_ptr<Earlier>> after_step_;
};

}  // namespace tfgd::diff
