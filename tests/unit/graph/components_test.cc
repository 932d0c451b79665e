#include "graph/components.h"

#include <gtest/gtest.h>

#include "support/random_graph.h"

namespace tfgd::test {
namespace {

using RandomComponents = RandomGraph;

TEST_P(RandomComponents, ComponentsAreTheVerticesThatReachEachOther) {
  const graph::Components components = graph::find_components(graph);
  for (graph::Vertex from = 0; from < size; ++from) {
    EXPECT_EQ(components.cyclic[components.of[from]], far[from][from] < kFar);
    for (graph::Vertex to = 0; to < from; ++to) {
      EXPECT_EQ(components.of[from] == components.of[to], far[from][to] + far[to][from] < kFar);
    }
  }
  for (const graph::Edge edge : edges) EXPECT_GE(components.of[edge.from], components.of[edge.to]);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomComponents, testing::Range(0U, kSeeds));

TEST(Components, ALongLoopDoesNotOverflowTheStack) {
  constexpr graph::Vertex kLength = 500'000;
  std::vector<graph::Edge> loop;
  loop.reserve(kLength);
  for (graph::Vertex vertex = 0; vertex < kLength; ++vertex)
    loop.push_back({vertex, (vertex + 1) % kLength});
  EXPECT_EQ(graph::find_components(graph::Digraph(kLength, loop)).cyclic, std::vector{true});
}

}  // namespace
}  // namespace tfgd::test
