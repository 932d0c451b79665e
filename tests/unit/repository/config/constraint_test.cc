#include "repository/config/constraint.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace tfgd::test {
namespace {

TEST(Constraint, IsReadAsTerraformReadsIt) {
  for (const char* met : {"1.5.7", "= 1.5.7", ">=1", ">= 1.3, < 1.6", "~> 1.5.0", "~> 1.2", "~> 1",
                          "!= 1.5.6", "<= 1.5.7", "> 0.12.0-beta1"}) {
    EXPECT_TRUE(repository::admits(met, {1, 5, 7})) << met;
  }
  for (const char* unmet : {"1.5", "= 1.5.6", ">= 1.3, < 1.5.7", "~> 1.4.0", "~> 0.12", "~> 1.6",
                            "!= 1.5.7", "> 1.5.7", "", "latest"}) {
    EXPECT_FALSE(repository::admits(unmet, {1, 5, 7})) << unmet;
  }
}

}  // namespace
}  // namespace tfgd::test
