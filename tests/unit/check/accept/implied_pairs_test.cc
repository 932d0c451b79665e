#include "check/accept/implied_pairs.h"

#include <gmock/gmock.h>

namespace tfgd::test {
namespace {

using graph::Edge;
using testing::ElementsAre;
using testing::IsEmpty;

/// Asks with `from` changing fastest, so that no answer can come from the question before.
std::vector<Edge> all_implied(const graph::Digraph& graph, const std::vector<Edge>& pairs) {
  check::ImpliedPairs implied(graph, pairs, [](NameId action) { return graph::Group{action}; });
  std::vector<Edge> found;
  for (graph::Vertex to = 0; to < graph.size(); ++to) {
    for (graph::Vertex from = 0; from < graph.size(); ++from) {
      if (implied.has({from, to})) found.push_back({from, to});
    }
  }
  return found;
}

const std::vector<Edge> kChainWithBranch{{0, 1}, {1, 2}, {2, 3}, {4, 2}};

TEST(ImpliedPairs, AreThoseWhosePathRunsThroughAGivenOne) {
  EXPECT_THAT(all_implied({5, kChainWithBranch}, {{1, 2}}),
              ElementsAre(Edge{0, 2}, Edge{1, 2}, Edge{0, 3}, Edge{1, 3}));
}

TEST(ImpliedPairs, DoNotJoinTheStartOfOneWithTheEndOfAnother) {
  const std::vector<Edge> apart{{0, 1}, {2, 3}};
  EXPECT_EQ(all_implied({4, apart}, apart), apart);
}

TEST(ImpliedPairs, OfNoPairAreNone) {
  EXPECT_THAT(all_implied({5, kChainWithBranch}, {}), IsEmpty());
}

}  // namespace
}  // namespace tfgd::test
