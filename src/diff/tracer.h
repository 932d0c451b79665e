#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diff/finding.h"
#include "graph/paths.h"
#include "model/view.h"

namespace tfgd {

/// Finds paths in one build, and the steps that made and unmade their edges.
class Tracer {
 public:
  explicit Tracer(const PhaseView& phase);

  [[nodiscard]] const PhaseView& phase() const { return *phase_; }

  /// A shortest path in the finished graph. `to` must be sorted.
  Path path(const Group& from, const Group& to) { return search_.shortest_path(from, to); }

  /// The vertices here that stand for a vertex of another build: its namesakes or, where the
  /// versions differ in granularity, its action's. Null if there are none.
  const Group* counterpart(const VertexNames& names);

  /// The last step to add an edge, if the log tells.
  [[nodiscard]] std::optional<std::size_t> step_that_added(Edge edge) const;
  /// The edge that completed a path.
  [[nodiscard]] Edge last_added(std::span<const Vertex> path) const;
  [[nodiscard]] Link link(Edge edge) const { return link(edge, step_that_added(edge)); }
  [[nodiscard]] Link link(Edge edge, std::optional<std::size_t> step) const;
  [[nodiscard]] std::vector<Link> links(const Path& path) const;

  struct Removal {
    Fate fate = Fate::removed;
    Link link;  ///< With the step that removed it.
    Path path;  ///< As it ran just before that step.
  };
  /// For groups with no path between them now, the step after which there never was one again.
  /// This asks about paths and not edges, so it cannot blame the transitive reduction.
  std::optional<Removal> removal(const Group& from, const Group& to);

  /// "ReferenceTransformer, old.log:1479"
  [[nodiscard]] std::string cite(const Link& link) const;

 private:
  struct Earlier {
    explicit Earlier(Digraph snapshot) : graph(std::move(snapshot)) {}

    Digraph graph;
    Search search{graph};
  };

  const PhaseView* phase_;
  Search search_;
  std::optional<Groups> by_name_;
  std::map<std::size_t, std::unique_ptr<Earlier>> after_step_;
};

/// "a -> b -> c"
std::string path_text(const std::vector<Link>& path);

}  // namespace tfgd
