#include "graph/ordering.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/sorted.h"
#include "graph/components.h"
#include "graph/paths.h"

namespace tfgd::graph {
namespace {

constexpr Vertex kUngrouped = ~Vertex{0};

// A block with no more nearest pairs than this has no sets, and no set is smaller than that.
constexpr std::size_t kFewPairs = 4096;
constexpr std::size_t kSmallestSet = 8;

/// One graph's ordering. What only a difference calls for is computed on first use.
class Ordering {
 public:
  explicit Ordering(GroupedGraph grouped)
      : grouped_(grouped), forward_(grouped.graph), search_(grouped.graph) {
    group_of_.assign(grouped.graph.size(), kUngrouped);
    for (Vertex group = 0; group < groups().size(); ++group) {
      for (const Vertex vertex : groups()[group]) group_of_[vertex] = group;
    }
  }

  [[nodiscard]] const std::vector<Group>& groups() const { return grouped_.groups; }

  /// By group, the other groups in the block that it waits for.
  std::vector<RowId> waits_for(std::size_t first, RowPool& pool) const {
    std::vector<RowId> rows = forward_.rows(groups(), block_at(groups(), first), pool);
    for (std::size_t bit = 0; bit < block_at(groups(), first).size(); ++bit) {
      RowId& row = rows[first + bit];
      if (pool[row][bit]) row = pool.add(Row(pool[row]).reset(bit));
    }
    return rows;
  }

  /// By group, the groups in the block that wait for it.
  std::vector<RowId> awaited_by(std::size_t first, RowPool& pool) {
    if (!backward_) backward_.emplace(reversed());
    return backward_->rows(groups(), block_at(groups(), first), pool);
  }

  /// By group, the union of the rows of all groups that it waits for.
  std::vector<RowId> inherited(const std::vector<RowId>& rows, RowPool& pool) const {
    return forward_.gather(groups(), groups(), rows, pool);
  }

  std::vector<Vertex> groups_below(Vertex group) {
    return groups_among(search_.reachable(groups()[group]));
  }

  std::vector<Vertex> groups_above(Vertex group) {
    if (!reverse_search_) reverse_search_.emplace(reversed());
    return groups_among(reverse_search_->reachable(groups()[group]));
  }

  /// False only if the group waits neither for itself nor for a group that waits for it.
  bool may_loop(Vertex group) {
    if (!contracted_) contracted_ = find_components(contract_groups());
    return !groups()[group].empty() && contracted_->cyclic[contracted_->of[groups()[group][0]]];
  }

 private:
  const Digraph& reversed() {
    if (!reversed_) reversed_ = grouped_.graph.reversed();
    return *reversed_;
  }

  [[nodiscard]] Digraph contract_groups() const {
    const auto leader = [&](Vertex vertex) {
      return group_of_[vertex] == kUngrouped ? vertex : groups()[group_of_[vertex]][0];
    };
    std::vector<Edge> edges = grouped_.graph.edges();
    for (Edge& edge : edges) edge = {leader(edge.from), leader(edge.to)};
    return {grouped_.graph.size(), edges};
  }

  [[nodiscard]] std::vector<Vertex> groups_among(std::vector<Vertex> vertices) const {
    for (Vertex& vertex : vertices) vertex = group_of_[vertex];
    std::erase(vertices, kUngrouped);
    return as_set(std::move(vertices));
  }

  GroupedGraph grouped_;
  Reachability forward_;
  Search search_;
  std::vector<Vertex> group_of_;
  std::optional<Digraph> reversed_;
  std::optional<Reachability> backward_;
  std::optional<Search> reverse_search_;
  std::optional<Components> contracted_;
};

/// By group, `left` without `right`.
std::vector<RowId> subtract(const std::vector<RowId>& left, const std::vector<RowId>& right,
                            RowPool& pool) {
  std::vector<RowId> result(left.size());
  std::map<Edge, RowId> known;
  for (std::size_t group = 0; group < left.size(); ++group) {
    if (left[group] == kEmptyRow) continue;
    if (group > 0 && left[group] == left[group - 1] && right[group] == right[group - 1]) {
      result[group] = result[group - 1];
      continue;
    }
    const auto [entry, is_new] = known.try_emplace({left[group], right[group]});
    if (is_new) entry->second = pool.add(pool[left[group]] & ~pool[right[group]]);
    result[group] = entry->second;
  }
  return result;
}

/// Most groups share their row with many others, so each row is counted once.
std::uint64_t count_pairs(std::span<const RowId> rows, const RowPool& pool) {
  std::vector<std::uint16_t> counts;
  std::uint64_t total = 0;
  for (const RowId row : rows) {
    if (row == kEmptyRow) continue;
    if (row >= counts.size()) counts.resize(row + 1);
    if (counts[row] == 0) counts[row] = static_cast<std::uint16_t>(pool[row].count());
    total += counts[row];
  }
  return total;
}

/// Sorts the pairs of one block that hold on one side only into nearest and implied.
///
/// Two sweeps settle nearly all of them: a pair with no group between its ends is nearest, and a
/// pair that its source inherits from a group it waits for is implied. Only a source with pairs
/// left over is searched from.
class BlockSorter {
 public:
  BlockSorter(Ordering& holder, Ordering& other, std::size_t first, RowPool& pool, Listing listing)
      : holder_(holder), other_(other), first_(first), pool_(pool), listing_(listing) {}

  void sort(const std::vector<RowId>& held, const std::vector<RowId>& held_by_other,
            NearestPairs& result) {
    const std::vector<RowId> changed = subtract(held, held_by_other, pool_);
    if (std::ranges::all_of(changed, [](RowId row) { return row == kEmptyRow; })) return;

    std::vector<RowId> handed_on = changed;
    for (Vertex group = 0; group < changed.size(); ++group) {
      if (holder_.may_loop(group)) handed_on[group] = kEmptyRow;
    }
    const std::vector<RowId> inherited = holder_.inherited(handed_on, pool_);
    const std::vector<RowId> distant = holder_.inherited(held, pool_);

    std::vector<RowId> nearest_rows(changed.size());
    for (Vertex source = 0; source < changed.size(); ++source) {
      if (changed[source] == kEmptyRow) continue;
      if (changed[source] == inherited[source]) {
        result.implied += count_of(changed[source]);
        continue;
      }
      Row nearest = pool_[changed[source]] & ~pool_[inherited[source]];
      if ((nearest & pool_[distant[source]]).any()) nearest &= ~implied_for(source, held, changed);
      result.implied += (pool_[changed[source]] & ~nearest).count();
      nearest_rows[source] =
          nearest == pool_[changed[source]] ? changed[source] : pool_.add(nearest);
    }
    if (listing_ == Listing::sets && count_pairs(nearest_rows, pool_) > kFewPairs) {
      list_sets(nearest_rows, result);
      return;
    }
    for (Vertex source = 0; source < nearest_rows.size(); ++source) {
      if (nearest_rows[source] != kEmptyRow)
        list_pairs(source, pool_[nearest_rows[source]], result);
    }
  }

 private:
  void list_pairs(Vertex source, const Row& row, NearestPairs& result) const {
    result.truncated = result.truncated || result.nearest.size() + row.count() > kMostNearestPairs;
    if (result.truncated) return;
    for_each_bit(row, [&](std::size_t bit) {
      result.nearest.push_back({source, static_cast<Vertex>(first_ + bit)});
    });
  }

  void list_sets(const std::vector<RowId>& rows, NearestPairs& result) {
    const std::vector<RowId> opposite =
        subtract(other_.awaited_by(first_, pool_), holder_.awaited_by(first_, pool_), pool_);
    std::unordered_map<Row, Targets> known;
    for (Vertex source = 0; source < rows.size(); ++source) {
      if (rows[source] == kEmptyRow) continue;
      const Row& turned = pool_[opposite[source]];
      for (const Row& part : {pool_[rows[source]] & turned, pool_[rows[source]] & ~turned}) {
        if (part.count() < kSmallestSet) {
          list_pairs(source, part, result);
          continue;
        }
        Targets& targets = known[part];
        if (!targets) targets = targets_of(part);
        result.nearest.push_back({source, targets->front()});
        result.sets.emplace(result.nearest.back(), targets);
      }
    }
  }

  [[nodiscard]] Targets targets_of(const Row& row) const {
    std::vector<Vertex> targets;
    for_each_bit(row,
                 [&](std::size_t bit) { targets.push_back(static_cast<Vertex>(first_ + bit)); });
    return std::make_shared<const std::vector<Vertex>>(std::move(targets));
  }

  /// Along a chain, thousands of groups in a row inherit the same pairs.
  std::size_t count_of(RowId row) {
    if (row != counted_.first) counted_ = {row, pool_[row].count()};
    return counted_.second;
  }

  Row implied_for(Vertex source, const std::vector<RowId>& held,
                  const std::vector<RowId>& changed) {
    std::vector<Vertex> between = holder_.groups_below(source);
    if (holder_.may_loop(source)) between = set_minus(between, holder_.groups_above(source));
    const std::vector<Vertex> kept = other_.groups_below(source);

    Row implied;
    for (const Vertex middle : between) {
      Row onward = pool_[set_has(kept, middle) ? changed[middle] : held[middle]];
      if (holder_.may_loop(middle)) {
        if (awaited_by_.empty()) awaited_by_ = holder_.awaited_by(first_, pool_);
        onward &= ~pool_[awaited_by_[middle]];
      }
      implied |= onward;
    }
    return implied;
  }

  Ordering& holder_;
  Ordering& other_;
  std::size_t first_;
  RowPool& pool_;
  Listing listing_;
  std::vector<RowId> awaited_by_;
  std::pair<RowId, std::size_t> counted_{kEmptyRow, 0};
};

}  // namespace

std::uint64_t NearestPairs::count() const {
  std::uint64_t total = nearest.size();
  for (const auto& [pair, targets] : sets) total += targets->size() - 1;
  return total;
}

bool NearestPairs::has(Edge pair) const {
  for (auto set = sets.lower_bound({pair.from, 0});
       set != sets.end() && set->first.from == pair.from; ++set) {
    if (set_has(*set->second, pair.to)) return true;
  }
  return set_has(nearest, pair);
}

std::vector<Edge> NearestPairs::every_pair() const {
  std::vector<Edge> pairs;
  pairs.reserve(count());
  for (const Edge pair : nearest) {
    const auto set = sets.find(pair);
    if (set == sets.end()) {
      pairs.push_back(pair);
    } else {
      for (const Vertex target : *set->second) pairs.push_back({pair.from, target});
    }
  }
  return as_set(std::move(pairs));
}

OrderingChange compare_orderings(GroupedGraph before, GroupedGraph after, Listing listing) {
  Ordering old_side(before);
  Ordering new_side(after);
  OrderingChange change;
  RowPool pool;
  for (std::size_t first = 0; first < before.groups.size(); first += kBlockSize, pool.clear()) {
    const std::vector<RowId> old_rows = old_side.waits_for(first, pool);
    const std::vector<RowId> new_rows = new_side.waits_for(first, pool);
    change.held_before += count_pairs(old_rows, pool);
    BlockSorter(old_side, new_side, first, pool, listing).sort(old_rows, new_rows, change.lost);
    BlockSorter(new_side, old_side, first, pool, listing).sort(new_rows, old_rows, change.added);
  }
  make_set(change.lost.nearest);
  make_set(change.added.nearest);
  return change;
}

NearestPairs pairs_only_in(GroupedGraph one, GroupedGraph other) {
  const Ordering holder(one);
  const Ordering lacker(other);
  NearestPairs pairs;
  RowPool pool;
  for (std::size_t first = 0; first < one.groups.size(); first += kBlockSize, pool.clear()) {
    const std::vector<RowId> held = holder.waits_for(first, pool);
    const std::vector<RowId> rows = subtract(held, lacker.waits_for(first, pool), pool);
    if (pairs.nearest.size() + count_pairs(rows, pool) > kMostNearestPairs)
      return {.truncated = true};
    for (Vertex source = 0; source < rows.size(); ++source) {
      for_each_bit(pool[rows[source]], [&](std::size_t bit) {
        pairs.nearest.push_back({source, static_cast<Vertex>(first + bit)});
      });
    }
  }
  make_set(pairs.nearest);
  return pairs;
}

NearestPairs reduce_ordering(GroupedGraph grouped, Listing listing) {
  const Digraph unordered(grouped.graph.size(), {});
  return compare_orderings(grouped, {unordered, grouped.groups}, listing).lost;
}

std::vector<Edge> holding(GroupedGraph grouped, const std::vector<Edge>& pairs) {
  if (pairs.empty()) return {};
  std::map<std::size_t, std::vector<Edge>> by_block;
  for (const Edge pair : pairs) by_block[pair.to - pair.to % kBlockSize].push_back(pair);

  const Reachability reachability(grouped.graph);
  std::vector<Edge> held;
  for (const auto& [first, block_pairs] : by_block) {
    RowPool pool;
    const auto rows = reachability.rows(grouped.groups, block_at(grouped.groups, first), pool);
    for (const Edge pair : block_pairs) {
      if (pool[rows[pair.from]][pair.to - first]) held.push_back(pair);
    }
  }
  return as_set(std::move(held));
}

std::uint64_t count_orderings_of(GroupedGraph grouped, std::size_t first_chosen) {
  if (first_chosen == grouped.groups.size()) return 0;
  Ordering side(grouped);
  RowPool pool;
  std::uint64_t count = 0;
  for (std::size_t first = first_chosen; first < grouped.groups.size(); first += kBlockSize) {
    count += count_pairs(side.waits_for(first, pool), pool);
    const std::vector<RowId> awaited = side.awaited_by(first, pool);
    count += count_pairs(std::span(awaited).first(first_chosen), pool);
    pool.clear();
  }
  return count;
}

}  // namespace tfgd::graph
