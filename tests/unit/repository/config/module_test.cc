#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "repository/config/module.h"
#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
Words resources_in(const ScratchTree& tree, model::Product product) {
  Words names;
  const repository::Module module = repository::read_module(tree.path(), product);
  for (const repository::Statement block : module.find({"resource", "*", "*"}))
    names.push_back(block->names.back());
  return names;
}

TEST(Module, EachProductReadsItsOwnFilesAndOverridesLast) {
  const ScratchTree tree{{"a.tf", "resource t hidden {}"},
                         {"a.tofu", "resource t tofu {}"},
                         {"a_override.tf", "resource t last {}"},
                         {"b.tf.json", R"({"resource": {"t": {"both": {}}}})"},
                         {".c.tf", "resource t ignored {}"},
                         {"d.tf.bak", "resource t ignored {}"}};
  EXPECT_THAT(resources_in(tree, model::Product::terraform), ElementsAre("hidden", "both", "last"));
  EXPECT_THAT(resources_in(tree, model::Product::opentofu), ElementsAre("tofu", "both", "last"));
}

TEST(Module, FindsPathsThatClimbOut) {
  EXPECT_THAT(repository::climbing_paths(R"(
      output_path = "${path.module}/../build/app-${var.name}.zip"
      files       = concat(var.lists...)
      root        = "../..")"),
              ElementsAre("../build/", "../.."));
}

}  // namespace
}  // namespace tfgd::test
