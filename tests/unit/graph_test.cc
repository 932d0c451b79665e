// The graph algorithms against brute force, on seeded random graphs.

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "graph/components.h"
#include "graph/names.h"
#include "graph/ordering.h"
#include "graph/paths.h"
#include "graph/sorted.h"

namespace tfgd {
namespace {

constexpr int kFar = 1'000'000;
constexpr unsigned kSeeds = 300;

using Distances = std::vector<std::vector<int>>;
using Relation = std::vector<std::vector<bool>>;

/// Every third seed gives loops.
std::vector<Edge> random_edges(std::size_t size, unsigned seed, std::mt19937& random) {
  std::vector<Edge> edges;
  for (std::size_t left = random() % (size * 2); left > 0; --left) {
    const Edge edge{static_cast<Vertex>(random() % size), static_cast<Vertex>(random() % size)};
    if (seed % 3 == 0 || edge.from > edge.to) edges.push_back(edge);
  }
  return as_set(std::move(edges));
}

/// Disjoint, of one to three vertices, and leaving some vertices out.
std::vector<Group> random_groups(std::size_t size, std::mt19937& random) {
  Group vertices(size);
  std::iota(vertices.begin(), vertices.end(), 0);
  std::ranges::shuffle(vertices, random);
  std::vector<Group> groups;
  for (std::size_t at = 0; at + 4 <= size; at += random() % 2) {
    Group& group = groups.emplace_back();
    for (std::size_t left = random() % 4 == 0 ? 3 : 1; left > 0; --left)
      group.push_back(vertices[at++]);
    make_set(group);
  }
  return groups;
}

/// Floyd and Warshall's, over paths of at least one edge.
Distances distances(std::size_t size, const std::vector<Edge>& edges) {
  Distances far(size, std::vector(size, kFar));
  for (const Edge edge : edges) far[edge.from][edge.to] = 1;
  for (std::size_t via = 0; via < size; ++via) {
    for (std::vector<int>& row : far) {
      for (std::size_t to = 0; to < size; ++to)
        row[to] = std::min(row[to], row[via] + far[via][to]);
    }
  }
  return far;
}

Relation waits(const Distances& far, const std::vector<Group>& groups) {
  Relation relation(groups.size(), std::vector(groups.size(), false));
  for (std::size_t pair = 0; pair < groups.size() * groups.size(); ++pair) {
    const std::size_t from = pair / groups.size();
    const std::size_t to = pair % groups.size();
    for (const Vertex start : groups[from]) {
      for (const Vertex end : groups[to]) {
        if (from != to && far[start][end] < kFar) relation[from][to] = true;
      }
    }
  }
  return relation;
}

/// The definition in ordering.h, word for word.
NearestPairs only_in(const Relation& holds, const Relation& other) {
  const auto changed = [&](Vertex from, Vertex to) { return holds[from][to] && !other[from][to]; };
  const auto is_implied = [&](Vertex from, Vertex to) {
    for (Vertex via = 0; via < holds.size(); ++via) {
      if (holds[from][via] && holds[via][to] && !holds[via][from] && !holds[to][via] &&
          (changed(from, via) || changed(via, to))) {
        return true;
      }
    }
    return false;
  };
  NearestPairs pairs;
  for (Vertex from = 0; from < holds.size(); ++from) {
    for (Vertex to = 0; to < holds.size(); ++to) {
      if (changed(from, to) && !is_implied(from, to)) pairs.nearest.push_back({from, to});
      if (changed(from, to) && is_implied(from, to)) ++pairs.implied;
    }
  }
  return pairs;
}

bool is_path_in(const Path& path, const std::vector<Edge>& edges) {
  return set_minus(as_set(edges_of(path)), edges).empty();
}

class RandomGraph : public testing::TestWithParam<unsigned> {
 protected:
  std::mt19937 random{GetParam()};
  std::size_t size = 4 + random() % 28;
  std::vector<Edge> edges = random_edges(size, GetParam(), random);
  Digraph graph{size, edges};
  Distances far = distances(size, edges);
  std::vector<Group> groups = random_groups(size, random);
};

TEST_P(RandomGraph, ComponentsAreTheVerticesThatReachEachOther) {
  const Components components = find_components(graph);
  for (Vertex from = 0; from < size; ++from) {
    EXPECT_EQ(components.cyclic[components.of[from]], far[from][from] < kFar);
    for (Vertex to = 0; to < from; ++to) {
      EXPECT_EQ(components.of[from] == components.of[to], far[from][to] + far[to][from] < kFar);
    }
  }
  for (const Edge edge : edges) EXPECT_GE(components.of[edge.from], components.of[edge.to]);
}

TEST_P(RandomGraph, PathsAreRealAndShortest) {
  Search search(graph);
  for (Vertex from = 0; from < size; ++from) {
    for (Vertex to = 0; to < size; ++to) {
      const Path path = search.shortest_path(Group{from}, Group{to});
      ASSERT_EQ(path.size(), far[from][to] < kFar ? far[from][to] + 1 : 0);
      EXPECT_TRUE(path.empty() ||
                  (path.front() == from && path.back() == to && is_path_in(path, edges)));
    }
  }
}

TEST_P(RandomGraph, EachCyclicComponentGivesItsShortestLoop) {
  const Components components = find_components(graph);
  std::vector<int> shortest(components.size(), kFar);
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    shortest[components.of[vertex]] =
        std::min(shortest[components.of[vertex]], far[vertex][vertex]);
  }
  std::vector<int> found(components.size(), kFar);
  for (const Path& cycle : shortest_cycles(graph)) {
    EXPECT_TRUE(cycle.front() == cycle.back() && is_path_in(cycle, edges));
    found[components.of[cycle.front()]] = static_cast<int>(cycle.size()) - 1;
  }
  EXPECT_EQ(found, shortest);
}

TEST_P(RandomGraph, UnreachablePairsAreThoseWithoutAPath) {
  const std::vector<Edge> pairs = random_edges(size, 0, random);
  std::vector<Edge> expected = pairs;
  std::erase_if(expected, [&](Edge pair) { return far[pair.from][pair.to] < kFar; });
  EXPECT_EQ(as_set(Reachability(graph).unreachable(pairs)), expected);
}

TEST_P(RandomGraph, TheReductionKeepsTheNearestPairs) {
  const Relation nothing(groups.size(), std::vector(groups.size(), false));
  const NearestPairs expected = only_in(waits(far, groups), nothing);
  const NearestPairs reduced = reduce_ordering({graph, groups});
  EXPECT_EQ(reduced.nearest, expected.nearest);
  EXPECT_EQ(reduced.implied, expected.implied);
  EXPECT_EQ(count_orderings_of({graph, groups}, 0), expected.nearest.size() + expected.implied);
}

TEST_P(RandomGraph, AComparisonFindsWhatHoldsOnOneSideOnly) {
  std::vector<Edge> later = set_either(edges, random_edges(size / 2, GetParam(), random));
  std::erase_if(later, [&](Edge /*edge*/) { return random() % 5 == 0; });
  const Relation before = waits(far, groups);
  const Relation after = waits(distances(size, later), groups);

  const OrderingChange change = compare_orderings({graph, groups}, {Digraph(size, later), groups});
  EXPECT_EQ(change.lost.nearest, only_in(before, after).nearest);
  EXPECT_EQ(change.lost.implied, only_in(before, after).implied);
  EXPECT_EQ(change.added.nearest, only_in(after, before).nearest);
  EXPECT_EQ(change.added.implied, only_in(after, before).implied);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomGraph, testing::Range(0U, kSeeds));

TEST(Ordering, ABrokenChainOfSeveralBlocksIsOneLoss) {
  constexpr Vertex kLength = kBlockSize * 2 + 100;
  constexpr Vertex kBreak = kBlockSize + 7;
  std::vector<Edge> chain;
  std::vector<Group> groups{{0}};
  for (Vertex vertex = 1; vertex < kLength; ++vertex) {
    chain.push_back({vertex, vertex - 1});
    groups.push_back({vertex});
  }
  const std::vector<Edge> link{{kBreak, kBreak - 1}};
  const Digraph whole(kLength, chain);

  EXPECT_EQ(reduce_ordering({whole, groups}).nearest, chain);
  const OrderingChange change =
      compare_orderings({whole, groups}, {Digraph(kLength, set_minus(chain, link)), groups});
  EXPECT_EQ(change.lost.nearest, link);
  EXPECT_EQ(change.lost.implied, kBreak * (kLength - kBreak) - 1);
  EXPECT_TRUE(change.added.nearest.empty());
}

TEST(Components, ALongLoopDoesNotOverflowTheStack) {
  constexpr Vertex kLength = 500'000;
  std::vector<Edge> loop;
  for (Vertex vertex = 0; vertex < kLength; ++vertex)
    loop.push_back({vertex, (vertex + 1) % kLength});
  EXPECT_EQ(find_components(Digraph(kLength, loop)).cyclic, std::vector{true});
}

TEST(NameTable, KeepsIdsAndTextAsItGrows) {
  NameTable names;
  const std::string_view first = names[names.intern("0")];
  for (NameId id = 0; id < 5000; ++id) ASSERT_EQ(names.intern(std::to_string(id)), id);
  EXPECT_EQ(first, "0");
  EXPECT_EQ(names.find("4999"), 4999);
  EXPECT_EQ(names.find("5000"), std::nullopt);
}

}  // namespace
}  // namespace tfgd
