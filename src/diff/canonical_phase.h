#pragma once

// One phase of a CanonicalRun: its logged graphs, and what their vertices are called and do.

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/ordering.h"
#include "model/address.h"
#include "model/phase.h"

namespace tfgd::diff {

/// A Meaning as shared ids; kNoName where it has no such part.
struct VertexNames {
  NameId shown = kNoName;  ///< `canonical`, or with --raw the name as logged.
  NameId canonical = kNoName;
  NameId resource = kNoName;
  NameId action = kNoName;
  NameId instance = kNoName;
  /// `action`, but `X (destroy deposed)` for an object that an earlier run left deposed. Its order
  /// is its own, and must not mask that of the current object's destruction.
  NameId compared = kNoName;
  model::ObjectKind kind = model::ObjectKind::other;
};

/// Nodes and edges that come or go, as sorted sets of shown names.
struct Changes {
  std::vector<NameId> added_nodes;
  std::vector<NameId> removed_nodes;
  std::vector<graph::Edge> added_edges;
  std::vector<graph::Edge> removed_edges;

  [[nodiscard]] std::size_t size() const {
    return added_nodes.size() + removed_nodes.size() + added_edges.size() + removed_edges.size();
  }
  [[nodiscard]] bool empty() const { return size() == 0; }
};

/// The vertices that go by each name.
using Groups = std::map<NameId, graph::Group>;

class CanonicalRun;

class CanonicalPhase {
 public:
  CanonicalPhase(const CanonicalRun& run, const model::Phase& phase);

  [[nodiscard]] const CanonicalRun& run() const { return *run_; }
  [[nodiscard]] const model::Phase& phase() const { return *phase_; }
  [[nodiscard]] const model::Build& build() const { return phase_->build; }
  [[nodiscard]] model::PhaseKind kind() const { return phase_->kind; }

  [[nodiscard]] const VertexNames& names_of(graph::Vertex vertex) const;
  [[nodiscard]] std::string_view text_of(graph::Vertex vertex) const;

  /// The finished graph, on logged vertices.
  [[nodiscard]] const graph::Digraph& graph() const { return graph_; }
  [[nodiscard]] graph::Digraph graph_of(const model::Graph& logged_graph) const;
  [[nodiscard]] Groups group_by(NameId VertexNames::*key, const model::Graph& logged_graph) const;
  [[nodiscard]] const Groups& actions() const { return actions_; }
  /// The same by `VertexNames::compared`. `CanonicalRun::action_of` gives the name to report.
  [[nodiscard]] const Groups& compared_actions() const {
    return compared_actions_ ? *compared_actions_ : actions_;
  }
  /// The nearest pairs of actions in a logged graph. Throws if there are too many to list.
  [[nodiscard]] std::vector<graph::Edge> ordering(const model::Graph& logged_graph) const;

  /// A logged graph in shown names, with types as logged.
  [[nodiscard]] model::Graph shown(const model::Graph& logged_graph) const;
  /// What each step changed.
  [[nodiscard]] std::vector<Changes> step_changes() const;
  /// The last step that goes by this name in any version, with or without "Transformer".
  [[nodiscard]] std::optional<std::size_t> find_step(std::string_view name) const;

  /// The edges that references make in a plan graph, before the reduction, as a sorted set on
  /// logged vertices. None if neither the log's lines nor its steps tell.
  [[nodiscard]] std::optional<std::vector<graph::Edge>> references() const;
  /// The skipped vertices that wait for one of a failure's suspects, as a sorted set. Each call
  /// searches the graph.
  [[nodiscard]] std::vector<graph::Vertex> skipped_by(const model::Failure& failure) const;

 private:
  [[nodiscard]] std::vector<graph::Vertex> in_main_graph(graph::Vertex vertex) const;

  const CanonicalRun* run_;
  const model::Phase* phase_;
  std::vector<NameId> destroy_planners_;
  graph::Digraph graph_;
  Groups actions_;
  std::optional<Groups> compared_actions_;  ///< None where they are `actions_`.
  mutable std::optional<graph::Digraph> dependents_;
};

/// Whether a step is the one that a user calls `wanted`.
bool is_step_named(std::string_view step, std::string_view wanted);

std::string_view nearest_step(std::string_view wanted, const std::vector<std::string_view>& steps);

/// Throws if the list of nearest pairs is incomplete.
void require_all_pairs(const graph::NearestPairs& pairs);

}  // namespace tfgd::diff
