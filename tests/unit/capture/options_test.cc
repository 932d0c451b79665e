#include "capture/options.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"

namespace tfgd::test {
namespace {

using capture::sort_options;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(TerraformOptions, AreSortedByCommand) {
  const capture::TerraformOptions options =
      sort_options(Words{"-var", "a=-b", "--var-file=f", "-plugin-dir", "p", "-reconfigure",
                         "-lock=true", "-refresh=false", "-replace", "t.n", "-state", "s"},
                   {});
  EXPECT_THAT(options.variables, ElementsAre("-var=a=-b", "-var-file=f"));
  EXPECT_THAT(options.init, ElementsAre("-plugin-dir=p"));
  EXPECT_THAT(options.backend, ElementsAre("-reconfigure"));
  EXPECT_THAT(options.plan, ElementsAre("-refresh=false"));
  EXPECT_THAT(options.pending, ElementsAre("-replace=t.n"));
  EXPECT_EQ(options.state_file, "s");
}

TEST(TerraformOptions, FromTheEnvironmentComeFirst) {
  const capture::TerraformOptions options = sort_options(
      Words{"-var=z=1"}, {{"TF_CLI_ARGS", R"( --var-file "a b" -var 'c="$d"' -var=e=f\ g)"},
                          {"TF_CLI_ARGS_init", "-test-directory=t"}});
  EXPECT_THAT(options.variables,
              ElementsAre("-var-file=a b", R"(-var=c="$d")", "-var=e=f g", "-var=z=1"));
  EXPECT_THAT(options.init, ElementsAre("-test-directory=t"));
}

TEST(TerraformOptions, ThatWriteAreRefusedInAnySpelling) {
  for (const std::string name :
       {"-force-copy", "-migrate-state", "-out", "-state-out", "-backup", "-generate-config-out"}) {
    const auto refused = ThrowsMessage<Error>(HasSubstr(name + " is refused"));
    for (const std::string& word : {name, "-" + name, name + "=x"}) {
      EXPECT_THAT([&] { sort_options(Words{word}, {}); }, refused);
      for (const char* variable : {"TF_CLI_ARGS", "TF_CLI_ARGS_init", "TF_CLI_ARGS_plan"}) {
        EXPECT_THAT(([&] { sort_options({}, {{variable, word}}); }), refused);
      }
    }
  }
  EXPECT_THROW(sort_options({}, {{"TF_CLI_ARGS_plan", "-state=s"}}), Error);
}

TEST(TerraformOptions, MustBeWhole) {
  EXPECT_THROW(sort_options(Words{"-var"}, {}), Error);
  EXPECT_THROW(sort_options(Words{"stacks/dns"}, {}), Error);
  EXPECT_THROW(sort_options({}, {{"TF_CLI_ARGS", "-var 'a=b"}}), Error);
}

TEST(TerraformOptions, PathsAreLocatedAndSettingsAreNot) {
  const capture::TerraformOptions options = capture::with_paths(
      sort_options(Words{"-backend-config=key=a", "-backend-config=b.hcl", "-var=c=d"}, {}),
      [](const Path& path) { return "/x" / path; });
  EXPECT_THAT(options.backend, ElementsAre("-backend-config=key=a", "-backend-config=/x/b.hcl"));
  EXPECT_THAT(options.variables, ElementsAre("-var=c=d"));
}

}  // namespace
}  // namespace tfgd::test
