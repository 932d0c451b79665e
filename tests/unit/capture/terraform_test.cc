#include "capture/terraform.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace tfgd::test {
namespace {

capture::Failure failure_from(const std::string& errors) {
  return capture::failure_of("plan", {.status = 1, .errors = errors});
}

TEST(TerraformFailure, KeepsTheHeadingAndPlaceButNoDetails) {
  const capture::Failure failure = failure_from(
      "\nWarning: Old\n\nError: Invalid \x1b[1mvalue\n\n  with t.n,\n  on ../m/main.tf line 12, in "
      "resource:\n  12: password = \"secret\"\n\nError: Second\n");
  EXPECT_EQ(failure.summary, "Invalid \\u001b[1mvalue");
  EXPECT_EQ(failure.file, "../m/main.tf");
  EXPECT_EQ(failure.line, 12U);
}

TEST(TerraformFailure, AlwaysSaysSomething) {
  EXPECT_EQ(failure_from("Error: 1 error occurred:\n\t* t.n: bad\n").summary,
            "1 error occurred: * t.n: bad");
  EXPECT_EQ(failure_from("noise\npanic: nil map\n").summary, "panic: nil map");
  EXPECT_EQ(
      failure_from("Error: Failed to resolve provider packages\n\nNo a/b\nhere\n\nMore").summary,
      "Failed to resolve provider packages: No a/b here");
  EXPECT_EQ(failure_from("").summary, "exit status 1");
  EXPECT_LT(failure_from("Error: " + std::string(9999, 'x')).summary.size(), 500U);
}

TEST(TerraformEnvironment, CannotRedirectDataArgumentsOrLog) {
  const Environment environment =
      capture::environment_for_terraform({{"TF_DATA_DIR", "x"},
                                          {"TF_CLI_ARGS_state_pull", "x"},
                                          {"TF_LOG_CORE", "x"},
                                          {"TF_WORKSPACE", "x"},
                                          {"TF_VAR_a", "x"}},
                                         "/t");
  EXPECT_THAT(environment, testing::Contains(testing::Pair(testing::_, "x")).Times(1));
  EXPECT_EQ(environment.at("TF_VAR_a"), "x");
}

}  // namespace
}  // namespace tfgd::test
