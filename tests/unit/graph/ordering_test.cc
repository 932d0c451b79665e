#include "graph/ordering.h"

#include <gtest/gtest.h>

#include "base/sorted.h"
#include "support/random_graph.h"

namespace tfgd::test {
namespace {

using Relation = std::vector<std::vector<bool>>;

Relation waits(const Distances& far, const std::vector<graph::Group>& groups) {
  Relation relation(groups.size(), std::vector(groups.size(), false));
  for (std::size_t pair = 0; pair < groups.size() * groups.size(); ++pair) {
    const std::size_t from = pair / groups.size();
    const std::size_t to = pair % groups.size();
    for (const graph::Vertex start : groups[from]) {
      for (const graph::Vertex end : groups[to]) {
        if (from != to && far[start][end] < kFar) relation[from][to] = true;
      }
    }
  }
  return relation;
}

/// The definition in ordering.h, word for word.
graph::NearestPairs only_in(const Relation& holds, const Relation& other) {
  const auto changed = [&](graph::Vertex from, graph::Vertex to) {
    return holds[from][to] && !other[from][to];
  };
  const auto is_implied = [&](graph::Vertex from, graph::Vertex to) {
    for (graph::Vertex via = 0; via < holds.size(); ++via) {
      if (holds[from][via] && holds[via][to] && !holds[via][from] && !holds[to][via] &&
          (changed(from, via) || changed(via, to))) {
        return true;
      }
    }
    return false;
  };
  graph::NearestPairs pairs;
  for (graph::Vertex from = 0; from < holds.size(); ++from) {
    for (graph::Vertex to = 0; to < holds.size(); ++to) {
      if (changed(from, to) && !is_implied(from, to)) pairs.nearest.push_back({from, to});
      if (changed(from, to) && is_implied(from, to)) ++pairs.implied;
    }
  }
  return pairs;
}

using RandomOrdering = RandomGraph;

TEST_P(RandomOrdering, TheReductionKeepsTheNearestPairs) {
  const Relation nothing(groups.size(), std::vector(groups.size(), false));
  const graph::NearestPairs expected = only_in(waits(far, groups), nothing);
  const graph::NearestPairs reduced = graph::reduce_ordering({graph, groups});
  EXPECT_EQ(reduced.nearest, expected.nearest);
  EXPECT_EQ(reduced.implied, expected.implied);
  EXPECT_EQ(graph::count_orderings_of({graph, groups}, 0),
            expected.nearest.size() + expected.implied);
}

TEST_P(RandomOrdering, AComparisonFindsWhatHoldsOnOneSideOnly) {
  std::vector<graph::Edge> later = set_either(edges, random_edges(size / 2, GetParam(), random));
  std::erase_if(later, [&](graph::Edge /*edge*/) { return random() % 5 == 0; });
  const Relation before = waits(far, groups);
  const Relation after = waits(distances(size, later), groups);

  const graph::OrderingChange change =
      graph::compare_orderings({graph, groups}, {graph::Digraph(size, later), groups});
  EXPECT_EQ(change.lost.nearest, only_in(before, after).nearest);
  EXPECT_EQ(change.lost.implied, only_in(before, after).implied);
  EXPECT_EQ(change.added.nearest, only_in(after, before).nearest);
  EXPECT_EQ(change.added.implied, only_in(after, before).implied);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomOrdering, testing::Range(0U, kSeeds));

TEST(Ordering, ABrokenChainOfSeveralBlocksIsOneLoss) {
  constexpr graph::Vertex kLength = graph::kBlockSize * 2 + 100;
  constexpr graph::Vertex kBreak = graph::kBlockSize + 7;
  std::vector<graph::Edge> chain;
  std::vector<graph::Group> groups{{0}};
  for (graph::Vertex vertex = 1; vertex < kLength; ++vertex) {
    chain.push_back({vertex, vertex - 1});
    groups.push_back({vertex});
  }
  const std::vector<graph::Edge> link{{kBreak, kBreak - 1}};
  const graph::Digraph whole(kLength, chain);

  EXPECT_EQ(graph::reduce_ordering({whole, groups}).nearest, chain);
  const graph::OrderingChange change = graph::compare_orderings(
      {whole, groups}, {graph::Digraph(kLength, set_minus(chain, link)), groups});
  EXPECT_EQ(change.lost.nearest, link);
  EXPECT_EQ(change.lost.implied, kBreak * (kLength - kBreak) - 1);
  EXPECT_TRUE(change.added.nearest.empty());
}

TEST(Ordering, SetsHoldTheSamePairsAsAList) {
  constexpr graph::Vertex kSide = 100;
  constexpr graph::Vertex kHub = 2 * kSide;
  std::vector<graph::Group> groups;
  std::vector<graph::Edge> before;
  std::vector<graph::Edge> after;
  groups.reserve(kHub);
  for (graph::Vertex vertex = 0; vertex < kHub; ++vertex) groups.push_back({vertex});
  for (graph::Vertex at = 0; at < kSide; ++at) {
    before.insert(before.end(), {{at, kHub}, {kHub, kSide + at}});
    // Each keeps one target, and a fifth of those now wait for the first instead.
    if (at > 0) after.push_back({at, kSide + at});
    if (at % 5 == 0) after.push_back({kSide + at, 0});
  }
  const graph::Digraph old_graph(kHub + 1, before);
  const graph::Digraph new_graph(kHub + 1, after);
  const auto lost = [&](graph::Listing listing) {
    return graph::compare_orderings({old_graph, groups}, {new_graph, groups}, listing).lost;
  };
  const graph::NearestPairs list = lost(graph::Listing::pairs);
  const graph::NearestPairs sets = lost(graph::Listing::sets);

  EXPECT_EQ(sets.nearest.size(), kSide + 1);
  EXPECT_EQ(sets.every_pair(), list.nearest);
  EXPECT_EQ(sets.count(), list.nearest.size());
  EXPECT_EQ(sets.sets.at({0, kSide})->size(), kSide / 5);
  EXPECT_TRUE(sets.has({7, kSide + 8}));
  EXPECT_FALSE(sets.has({7, kSide + 7}));
}

}  // namespace
}  // namespace tfgd::test
