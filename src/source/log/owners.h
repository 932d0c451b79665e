#pragma once

// Ties the vertices of subgraphs to the main graph. The first question indexes that graph.

#include <optional>
#include <vector>

#include "model/graph.h"

namespace tfgd::source {

/// Finds the vertex of a main graph that a subgraph's vertex was expanded from. No line says so,
/// but the two have one address apart from keys.
class Owners {
 public:
  Owners(const model::Graph& graph, const NameTable& names) : graph_(&graph), names_(&names) {}

  /// kNoName if there is none, or more than one.
  NameId of(NameId vertex);
  /// The same for a name in a legacy subgraph's dump, which lacks its module.
  NameId of_unqualified(NameId vertex);

 private:
  /// The main graph's vertices of one address. Each is kNoName if there are several.
  struct Candidates {
    std::optional<NameId> destroy;
    std::optional<NameId> expand;
    std::optional<NameId> other;
  };

  struct Index {
    NameTable addresses;
    std::vector<Candidates> candidates;  ///< By address.
  };

  NameId look_up(Index& index, NameId vertex, bool with_module);

  const model::Graph* graph_;
  const NameTable* names_;
  Index by_address_;
  Index by_object_;
};

}  // namespace tfgd::source
