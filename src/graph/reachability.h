#pragma once

// Reachability with bitsets, in topological order. A vertex's row has a bit for each target that it
// reaches, and is the union of its successors and their rows:
//
//     a ──▶ b ──▶ c ──▶ d        for the targets c and d, the rows are a: 11, b: 11, c: 01, d: 00
//
// A table of all pairs would take 1.25 GB for 100,000 vertices, so targets are taken a block at a
// time. Vertices that reach the same targets share one row; along a chain or a fan, where nearly
// all do, a block then costs O(V + E) whatever its width.

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "graph/components.h"
#include "graph/digraph.h"

namespace tfgd::graph {

inline constexpr std::size_t kBlockSize = 2048;

/// One bit for each target in the current block.
using Row = std::bitset<kBlockSize>;
using RowId = std::uint32_t;
/// The row with no bit set, in every pool. No other id stands for an empty row.
inline constexpr RowId kEmptyRow = 0;

/// The rows of one block. Equal ids mean equal rows; unequal ids may too.
class RowPool {
 public:
  [[nodiscard]] const Row& operator[](RowId id) const { return rows_[id]; }
  RowId add(const Row& row);
  RowId single(std::size_t bit);
  /// The union of the rows, under the id of one of them where it holds all the others.
  RowId unite(std::span<const RowId> ids);
  /// Ends every id but kEmptyRow.
  void clear() { rows_.resize(1); }

 private:
  // Doubling a vector of such large rows would touch twice the memory.
  std::deque<Row> rows_ = std::deque<Row>(1);
};

/// Calls `visit(bit)` for every set bit, in ascending order.
template <typename Visit>
void for_each_bit(const Row& row, Visit visit) {
  for (std::size_t bit = row._Find_first(); bit < row.size(); bit = row._Find_next(bit)) visit(bit);
}

/// Vertices that count as one: a group reaches another if any of its vertices reaches any of
/// the other's. Between groups, reachability is therefore not transitive.
using Group = std::vector<Vertex>;

/// A path has at least one edge, so a vertex reaches itself only on a cycle.
class Reachability {
 public:
  /// O(V + E). Keeps no reference to the graph.
  explicit Reachability(const Digraph& graph);

  /// For each source, the union of `marks[i]` over every `marked[i]` that it reaches.
  std::vector<RowId> gather(std::span<const Group> sources, std::span<const Group> marked,
                            std::span<const RowId> marks, RowPool& pool) const;
  /// For each source, which of at most kBlockSize targets it reaches.
  std::vector<RowId> rows(std::span<const Group> sources, std::span<const Group> targets,
                          RowPool& pool) const;
  /// The pairs whose first vertex does not reach the second, as a sorted set. Costs one sweep for
  /// every kBlockSize distinct targets.
  [[nodiscard]] std::vector<Edge> unreachable(std::span<const Edge> pairs) const;

 private:
  /// By component: the union of `own` over the components that it reaches.
  std::vector<RowId> spread(std::vector<RowId> own, RowPool& pool) const;

  Components components_;
  Digraph condensed_;
};

/// The block of `items` that starts at `first`.
template <typename T>
std::span<const T> block_at(const std::vector<T>& items, std::size_t first) {
  return std::span(items).subspan(first, std::min(kBlockSize, items.size() - first));
}

}  // namespace tfgd::graph
