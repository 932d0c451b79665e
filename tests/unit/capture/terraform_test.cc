#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "capture/terraform.h"

namespace tfgd::test {
namespace {

using Kind = model::Setback::Kind;

model::Setback setback_from(const std::string& errors, int status = 1) {
  return capture::failure_of("plan", {.status = status, .errors = errors}).setback;
}

TEST(TerraformFailure, KeepsTheHeadingAndPlaceButNoDetails) {
  const model::Setback setback = setback_from(
      "\nWarning: Old\n\nError: Invalid count argument\n\n  with t.n,\n  on ../m/main.tf line 12, "
      "in "
      "resource:\n  12: password = \"secret\"\n\nError: Second\n");
  EXPECT_EQ(setback.summary, "Invalid count argument");
  EXPECT_EQ(setback.place, (model::Place{"../m/main.tf", 12}));
}

TEST(TerraformFailure, RepeatsNoValueFromAHeading) {
  for (const char* errors : {"Error: 1 error occurred:\n\t* t.n: cannot parse hunter2\n",
                             "Error: hunter2 is not valid\n", "Error: Invalid value \"hunter2\"\n",
                             "Error: Invalid value: hunter2", "panic: hunter2\n"}) {
    const std::string summary = setback_from(errors).summary;
    EXPECT_THAT(summary, testing::Not(testing::HasSubstr("hunter2")));
    EXPECT_NE(summary, "") << errors;
  }
}

TEST(TerraformFailure, OnlyAnErrorOfTerraformsOwnIsAPlainFailure) {
  EXPECT_EQ(setback_from("").kind, Kind::failed);
  EXPECT_EQ(setback_from("", 137).kind, Kind::killed);
  EXPECT_EQ(setback_from("noise\npanic: nil map\n", 11).kind, Kind::crashed);
  EXPECT_THAT(setback_from("Error: write x: no space left on device").summary,
              testing::HasSubstr("TMPDIR"));
  EXPECT_THAT(setback_from("The root module input variable \"size\" is not\nset, and").names,
              testing::ElementsAre("size"));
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
