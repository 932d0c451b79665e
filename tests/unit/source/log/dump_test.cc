#include "source/log/dump.h"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Dump, Of011HasNoTerminator) {
  const PhaseFacts apply = phase_of(R"log(2019/05/16 10:00:00 [INFO] Terraform version: 0.11.14
2019/05/16 10:00:00 [INFO] terraform: building graph: GraphTypeApply
2019/05/16 10:00:00 [TRACE] Graph after step *terraform.DiffTransformer:

null_resource.app - *terraform.NodeApplyableResource
null_resource.database - *terraform.NodeApplyableResource
2019/05/16 10:00:00 [TRACE] Graph after step *terraform.RootTransformer:

null_resource.app - *terraform.NodeApplyableResource
  null_resource.database - *terraform.NodeApplyableResource
null_resource.database - *terraform.NodeApplyableResource
2019/05/16 10:00:00 [DEBUG] Starting graph walk: walkApply
)log",
                                    "apply");
  EXPECT_TRUE(apply.is_whole);
  EXPECT_THAT(apply.steps, ElementsAre("DiffTransformer", "RootTransformer"));
  EXPECT_THAT(apply.edges, ElementsAre("null_resource.app -> null_resource.database"));
}

TEST(Dump, Of113IsOnlyTheLastAndItsDashesAreNoDependency) {
  const PhaseFacts plan = phase_of(R"log(2026-01-02T03:04:05.678Z [INFO]  Terraform version: 1.15.5
2026-01-02T03:04:05.678Z [DEBUG] Building and walking plan graph for NormalMode
2026-01-02T03:04:05.678Z [TRACE] Executing graph transform *terraform.ConfigTransformer
2026-01-02T03:04:05.678Z [TRACE] Executing graph transform *terraform.CloseRootModuleTransformer
2026-01-02T03:04:05.678Z [TRACE] Completed graph transform:
null_resource.app (expand) - *terraform.nodeExpandPlannableResource
root - *terraform.nodeCloseModule
  null_resource.app (expand) - *terraform.nodeExpandPlannableResource
  ------
2026-01-02T03:04:05.678Z [DEBUG] Starting graph walk: walkPlan
)log",
                                   "plan");
  EXPECT_TRUE(plan.is_whole);
  EXPECT_THAT(plan.edges, ElementsAre("root -> null_resource.app"));
}

TEST(Dump, OfARejectedGraphKeepsNamesThatAreSentences) {
  const std::string start = R"log(2026-01-02T03:04:05.678Z [INFO]  Terraform version: 1.15.5
2026-01-02T03:04:05.678Z [DEBUG] building apply graph to check for errors
)log";
  const std::string rejection =
      R"log(2026-01-02T03:04:05.678Z [ERROR] Graph validation failed. Graph:

(execute checks)
  t.a
action.t.x triggered by t.a (apply - before)
  (execute checks)
t.a
  action.t.x triggered by t.a (apply - before)
2026-01-02T03:04:05.678Z [INFO]  backend/local: plan operation completed
)log";
  EXPECT_THAT(phase_of(start + rejection, "apply").edges,
              ElementsAre("(execute checks) -> t.a",
                          "action.t.x triggered by t.a (apply - before) -> (execute checks)",
                          "t.a -> action.t.x triggered by t.a (apply - before)"));

  const std::string unknown = replaced(fixture("action-block/terraform-1.15.5-replace-plan"),
                                       " triggered by ", " set off by ");
  EXPECT_THAT(damage_of(unknown), IsEmpty());
}

TEST(Dump, Of06HasNoTypes) {
  const PhaseFacts plan = phase_of(R"log(2016/03/21 10:00:00 [INFO] Terraform version: 0.6.14
2016/03/21 10:00:00 [TRACE] Graph after step *terraform.ConfigTransformer:

aws_subnet.a
  aws_vpc.main
aws_vpc.main
2016/03/21 10:00:00 [TRACE] Graph after step *terraform.RootTransformer:

aws_subnet.a
  aws_vpc.main
aws_vpc.main
2016/03/21 10:00:00 [DEBUG] Starting graph walk: walkPlan
)log",
                                   "plan");
  EXPECT_THAT(plan.ordering, ElementsAre("aws_subnet.a -> aws_vpc.main"));
}

TEST(Dump, SplitsAtTheLastDash) {
  EXPECT_THAT(phase_of(made_up_log({{R"(a.b["x - *y.z"])", "c.d"}}), "apply").edges,
              Contains(R"(a.b["x - *y.z"] -> c.d)"));
}

TEST(Dump, OfARejectedGraphKeepsItsProviders) {
  EXPECT_THAT(damage_of(fixture("module-close-cycle/terraform-1.8.5-plan")), IsEmpty());
  EXPECT_THAT(damage_of(fixture("rename-cycle/terraform-0.12.31-apply")), IsEmpty());
}

/// Reads a dump as the log's reader does, and counts the lines that were not foreseen.
std::pair<source::DumpPtr, int> read_dump(source::DumpReader& reader, std::string_view text) {
  int surprises = 0;
  reader.begin(false);
  for (reader.add_repeated(text); !text.empty(); reader.add_repeated(text)) {
    reader.add(take_line(text));
    ++surprises;
  }
  return {reader.finish(true), surprises};
}

TEST(Dump, CostsOnlyTheLinesThatDifferFromTheLast) {
  const std::string first =
      "t.a - *p.N\n  t.b - *p.N\n  t.c - *p.N\n  t.d - *p.N\n"
      "t.b - *p.N\n  t.d - *p.N\nt.c - *p.N\n  t.d - *p.N\nt.d - *p.N\n";
  for (const auto& [second, surprises] : std::vector<std::pair<std::string, int>>{
           {first, 0},
           {first + "t.e - *p.N\n", 1},
           {replaced(first, "  t.b - *p.N\n", ""), 1},
           {replaced(first, "t.a - *p.N", "t.a - *p.New"), 1},
           {replaced(first, "\nt.c - *p.N\n", "\n  t.c - *p.N\n"), 0},
           {first.substr(first.find("\nt.c") + 1), 1},
           {first.substr(0, first.size() - 1), 1},
       }) {
    NameTable names;
    source::DumpReader reader(names);
    read_dump(reader, first);
    const auto [dump, count] = read_dump(reader, second);
    EXPECT_EQ(count, surprises) << second;

    source::DumpReader fresh(names);
    const source::DumpPtr alone = read_dump(fresh, second).first;
    EXPECT_EQ(dump->graph, alone->graph) << second;
    EXPECT_EQ(dump->reading, alone->reading) << second;
  }
}

}  // namespace
}  // namespace tfgd::test
