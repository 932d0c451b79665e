#include "explain/why.h"

#include <gmock/gmock.h>

#include "support/judge.h"
#include "support/reading.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

explain::Why ask_why(const Reading& log, const std::string& from, const std::string& to,
                     std::optional<model::PhaseKind> phase = std::nullopt) {
  return explain::explain_why(log.view(), model::Glob(from), model::Glob(to), phase);
}

Strings hops_of(const std::vector<explain::EdgeHistory>& path) {
  Strings hops;
  for (const explain::EdgeHistory& edge : path) hops.push_back(edge.from + " -> " + edge.to);
  return hops;
}

const Waits kChainAndStray{{"t.app", "local.url"}, {"local.url", "t.db"}, {"t.dns", "t.db"}};

TEST(Why, GivesThePathThroughWhatIsNoResource) {
  const Reading log(made_up_log(kChainAndStray));
  const explain::Why why = ask_why(log, "t.app", "t.db");
  EXPECT_THAT(hops_of(why.path), ElementsAre("t.app -> local.url", "local.url -> t.db"));
  EXPECT_THAT(why.reverse_path, IsEmpty());
}

TEST(Why, GivesTheOppositePathIfThatIsTheOneThatHolds) {
  const Reading log(made_up_log(kChainAndStray));
  const explain::Why why = ask_why(log, "t.db", "t.dns");
  EXPECT_THAT(why.path, IsEmpty());
  EXPECT_THAT(hops_of(why.reverse_path), ElementsAre("t.dns -> t.db"));
}

TEST(Why, GivesNoPathBetweenTwoThatOnlyShareADependency) {
  const Reading log(made_up_log(kChainAndStray));
  const explain::Why why = ask_why(log, "t.app", "t.dns");
  EXPECT_THAT(why.path, IsEmpty());
  EXPECT_THAT(why.reverse_path, IsEmpty());
  EXPECT_THAT(why.earlier_path, IsEmpty());
}

TEST(Why, RefusesANameOrAPhaseThatTheLogLacks) {
  const Reading log(made_up_log(kChainAndStray));
  EXPECT_THAT(error_of([&] { ask_why(log, "t.app", "t.dnz"); }),
              EndsWith("has no t.dnz; the nearest name is t.dns"));
  EXPECT_THAT(error_of([&] { ask_why(log, "t.app", "t.db", model::PhaseKind::refresh); }),
              EndsWith("has no refresh phase"));
}

TEST(Why, NamesTheStepThatTurnedAnEdgeRound) {
  const Reading log(fixture("replace-flipped/terraform-1.8.5-apply"));
  const explain::Why why = ask_why(log, "null_resource.server", "null_resource.server (destroy)");
  EXPECT_THAT(why.path, IsEmpty());
  ASSERT_EQ(why.earlier_path.size(), 1);
  const explain::EdgeEvent& last = why.earlier_path[0].events.back();
  EXPECT_FALSE(last.added);
  EXPECT_EQ(last.step, "CBDEdgeTransformer");
  EXPECT_EQ(last.line, 777);
}

}  // namespace
}  // namespace tfgd::test
