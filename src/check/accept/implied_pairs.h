#pragma once

// The orderings whose path runs through any of some given pairs of actions:
//
//     app ──▶ db ──▶ subnet ──▶ vpc        db -> subnet implies app -> subnet, db -> vpc and
//                                          app -> vpc, and itself.

#include <functional>
#include <vector>

#include "base/names.h"
#include "graph/ordering.h"
#include "graph/paths.h"

namespace tfgd::check {

class ImpliedPairs {
 public:
  using VerticesOf = std::function<graph::Group(NameId action)>;

  /// The graph must outlive it.
  ImpliedPairs(const graph::Digraph& graph, const std::vector<graph::Edge>& pairs,
               VerticesOf vertices_of);

  /// Searches the graph, unless the last question had the same `from`.
  bool has(graph::Edge pair);

 private:
  /// The given pairs that start at one action.
  struct Fan {
    graph::Group from;
    graph::Group to;
  };

  graph::Search search_;
  VerticesOf vertices_of_;
  std::vector<Fan> fans_;
  NameId source_ = kNoName;
  graph::Group beyond_;  ///< All at or past the end of a pair that `source_` reaches; sorted.
};

}  // namespace tfgd::check
