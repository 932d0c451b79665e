#include "repository/stacks.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

using repository::find_stacks;

class StacksTest : public testing::Test {
 protected:
  ScratchTree tree_{{"new/stacks/dns/main.tf", ""},  {"new/stacks/db/main.tofu", ""},
                    {"new/stacks/docs/a.md", ""},    {"old/stacks/dns/main.tf.json", ""},
                    {"old/stacks/dns/dns/a.tf", ""}, {"old/stacks/cdn/main.tf", ""}};

  [[nodiscard]] std::string stack(const std::string& name) const {
    return tree_ / ("new/stacks/" + name);
  }
};

TEST_F(StacksTest, OthersAreSkippedAndRepeatsDropped) {
  const repository::FoundStacks found =
      find_stacks(Words{stack("dns/"), stack("docs"), stack("docs/a.md"), stack("./dns")});
  ASSERT_EQ(found.stacks.size(), 1U);
  EXPECT_EQ(found.stacks[0].label, stack("dns"));
  EXPECT_THAT(found.skipped, testing::ElementsAre(stack("docs"), stack("docs/a.md")));
}

TEST_F(StacksTest, ATypoOrNoStackIsAnError) {
  EXPECT_THROW(find_stacks(Words{stack("dns"), stack("dbb")}), Error);
  EXPECT_THROW(find_stacks(Words{stack("docs")}), Error);
  EXPECT_THROW(find_stacks(Words{stack("db")}, tree_ / "old"), Error);
}

TEST_F(StacksTest, TheOldDirectoryIsTheStackOrAnyFolderAboveIt) {
  for (const char* old : {"old", "old/stacks", "old/stacks/dns"}) {
    EXPECT_EQ(find_stacks(Words{stack("dns")}, tree_ / old).stacks.at(0).old_side.value().directory,
              tree_ / "old/stacks/dns");
  }
}

TEST_F(StacksTest, ASideMayLackAStack) {
  const repository::FoundStacks found =
      find_stacks(Words{stack("db"), stack("cdn")}, tree_ / "old");
  ASSERT_EQ(found.stacks.size(), 2U);
  EXPECT_FALSE(found.stacks[0].old_side);
  EXPECT_FALSE(found.stacks[1].new_side);
}

}  // namespace
}  // namespace tfgd::test
