#include "source/log/owners.h"

#include <gtest/gtest.h>

#include "support/logs.h"

namespace tfgd::test {
namespace {

std::string owner_among(const Strings& main_graph, std::string_view vertex,
                        NameId (source::Owners::*find)(NameId) = &source::Owners::of) {
  NameTable names;
  model::Graph graph;
  for (const std::string& name : main_graph) graph.nodes.push_back({names.intern(name)});
  source::Owners owners(graph, names);
  const NameId owner = (owners.*find)(names.intern(vertex));
  return owner == kNoName ? "none" : std::string(names[owner]);
}

TEST(Owners, AreTheVerticesThatExpandWhereThereAreSuch) {
  EXPECT_EQ(owner_among({"t.a", "t.b"}, "t.a[0]"), "t.a");
  EXPECT_EQ(owner_among({"t.a", "t.a (expand)"}, "t.a[0]"), "t.a (expand)");
  EXPECT_EQ(owner_among({"module.m.t.a (expand)"}, R"(module.m["x"].t.a[1])"),
            "module.m.t.a (expand)");
}

TEST(Owners, OfAVertexWithANoteAreThoseThatDestroy) {
  EXPECT_EQ(owner_among({"t.a", "t.a (destroy)"}, "t.a #0 (destroy)"), "t.a (destroy)");
  EXPECT_EQ(owner_among({"t.a", "t.a (destroy)"}, "t.a #0"), "t.a");
}

TEST(Owners, AreNotGuessed) {
  const Strings two_modules{"module.m.t.a", "module.n.t.a", "module.n.t.b"};
  EXPECT_EQ(owner_among(two_modules, "t.a #0", &source::Owners::of_unqualified), "none");
  EXPECT_EQ(owner_among(two_modules, "t.b #0", &source::Owners::of_unqualified), "module.n.t.b");
  EXPECT_EQ(owner_among(two_modules, "t.b #0"), "none");
}

}  // namespace
}  // namespace tfgd::test
