#include "repository/config/module.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::Field;

std::string guarded(const std::string& name, const std::string& value = "true") {
  return "resource t " + name + " {\n lifecycle {\n prevent_destroy = " + value + "\n }\n}\n";
}

auto named(const std::string& name) {
  return Field(&repository::DestroyGuard::name, name);
}

TEST(Module, EachProductReadsItsOwnFiles) {
  const ScratchTree tree{{"a.tf", guarded("hidden")},
                         {"a.tofu", guarded("tofu")},
                         {"b.tf", guarded("both", "var.safe") + guarded("off", "false")},
                         {".c.tf", guarded("ignored")},
                         {"d.tf.bak", guarded("ignored")}};
  EXPECT_THAT(repository::read_module(tree.path(), model::Product::terraform).guards,
              ElementsAre(named("hidden"), named("both")));
  EXPECT_THAT(repository::read_module(tree.path(), model::Product::opentofu).guards,
              ElementsAre(named("tofu"), named("both")));
}

TEST(Module, FindsWhatLiesOutsideIt) {
  const ScratchTree tree{{"main.tf", R"(
    module "a" { source = "./a" }
    module "b" { source = "hashicorp/b/aws" }
    data "archive_file" "z" {
      source      = "./not-a-module"
      output_path = "${path.module}/../build/app-${var.name}.zip"
      files       = concat(var.lists...)
    })"},
                         {"prod.tfvars", "root = \"../..\""}};
  const repository::Module module = repository::read_module(tree.path(), std::nullopt);
  EXPECT_THAT(module.sources,
              ElementsAre(testing::Pair("a", "./a"), testing::Pair("b", "hashicorp/b/aws")));
  EXPECT_THAT(module.outside_paths, ElementsAre("../build/", "../.."));
  EXPECT_FALSE(module.has_backend);
}

TEST(Module, SeesEveryKindOfBackend) {
  for (const auto& [name, text] :
       {std::pair("a.tf", "terraform {\n backend \"s3\" {}\n}"),
        std::pair("a.tofu", "terraform {\n cloud {}\n}"),
        std::pair("a.tf.json", R"({"terraform":[{"backend":{"s3":{}}}]})")}) {
    const ScratchTree tree{{name, text}};
    EXPECT_TRUE(repository::read_module(tree.path(), std::nullopt).has_backend) << text;
  }
}

}  // namespace
}  // namespace tfgd::test
