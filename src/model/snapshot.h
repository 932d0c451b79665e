#pragma once

#include <vector>

#include "graph/digraph.h"
#include "graph/names.h"

namespace tfgd {

struct Node {
  NameId name = kNoName;
  NameId type = kNoName;  ///< The Go type; kNoName where the log gives none.

  friend auto operator<=>(const Node&, const Node&) = default;
};

/// A graph at one moment. Both lists are sorted sets, and edges join the ids of names.
struct Snapshot {
  std::vector<Node> nodes;
  std::vector<Edge> edges;

  [[nodiscard]] const Node* find(NameId name) const;
  [[nodiscard]] bool has(NameId name) const { return find(name) != nullptr; }
  [[nodiscard]] bool empty() const { return nodes.empty() && edges.empty(); }
  /// Makes sets of the lists. Of two nodes with one name, one stays.
  void normalize();

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// What turns one snapshot into the next. A node that changes type is in both halves.
struct Delta {
  Snapshot added;
  Snapshot removed;

  [[nodiscard]] bool empty() const { return added.empty() && removed.empty(); }
};

Delta delta_between(const Snapshot& before, const Snapshot& after);
void apply_delta(const Delta& delta, Snapshot& graph);

}  // namespace tfgd
