#include "dialect/openings.h"

#include <gtest/gtest.h>

namespace tfgd::test {
namespace {

int kind_opening(std::string_view text) {
  const dialect::Openings<int> table(std::to_array<dialect::Opening<int>>(
      {{"plugin: exited", 1}, {"plugin", 2}, {"plugin: started", 3}, {"\xc3\xa9tat", 4}}));
  const dialect::Opening<int>* row = table.find(text);
  return row == nullptr ? 0 : row->kind;
}

TEST(Openings, TheFirstRowThatMatchesWins) {
  EXPECT_EQ(kind_opening("plugin: exited early"), 1);
  EXPECT_EQ(kind_opening("plugin: started"), 2);
}

TEST(Openings, PartOfOneMatchesNothing) {
  for (const std::string_view text : {"", "p", "plugi", " plugin"}) {
    EXPECT_EQ(kind_opening(text), 0) << text;
  }
}

TEST(Openings, AnyByteMayComeFirst) {
  EXPECT_EQ(kind_opening("\xc3\xa9tat"), 4);
  EXPECT_EQ(kind_opening("\xff\xff"), 0);
}

}  // namespace
}  // namespace tfgd::test
