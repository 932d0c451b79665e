#include <gmock/gmock.h>

#include <string>

#include "base/text.h"
#include "gate/listing.h"
#include "support/judge.h"
#include "support/repository.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kRoot = "terraform {\n backend \"local\" {}\n}\n";

Words labels_of(const gate::Job& job, bool only_affected = false) {
  Words labels;
  for (const gate::ListedStack& stack : gate::list_stacks(job).stacks) {
    if (only_affected && stack.is_affected != true) continue;
    labels.push_back(stack.label);
    if (stack.change != gate::ListedStack::Change::none)
      labels.back().append(" ").append(name_of(stack.change));
  }
  return labels;
}

TEST(FindingStacks, TakesRootsAtAnyDepthAndNoCalledModule) {
  const ScratchRepository repository{
      {"a/main.tf", kRoot + R"(module "m" { source = "../modules/called" })"},
      {"deep/er/b/main.tofu", "provider \"aws\" {}"},
      {"c/main.tf.json", R"({"terraform": [{"cloud": {}}]})"},
      {"modules/called/main.tf", "provider \"aws\" {}"},
      {"modules/uncalled/main.tf", ""},
      {"live/terragrunt.hcl", ""},
      {"live/unit/terragrunt.hcl", "include {\n path = find_in_parent_folders()\n}"},
      {"ignored/main.tf", kRoot},
      {".gitignore", "ignored"}};
  gate::Job job = repository.job();
  EXPECT_THAT(labels_of(job), ElementsAre("a", "c", "deep/er/b", "live/unit"));
  job.is_mock = true;
  EXPECT_THAT(labels_of(job), ElementsAre("a", "c", "deep/er/b", "live/unit", "modules/uncalled"));
}

TEST(FindingStacks, NoStackIsAnErrorThatNamesTheRemedy) {
  const ScratchRepository repository{{"README.md", ""}};
  EXPECT_THAT(error_of([&] { labels_of(repository.job()); }),
              testing::HasSubstr(".tfgraphdiff.yaml"));
}

TEST(FindingStacks, AChangeCannotExcludeItself) {
  const ScratchRepository repository{
      {"a/main.tf", kRoot}, {"b/main.tf", kRoot}, {".tfgraphdiff.yaml", "exclude: [c]"}};
  repository.write(".tfgraphdiff.yaml", "exclude: [a]");
  repository.write("a/main.tf", "");
  EXPECT_THAT(labels_of(repository.job(), true), testing::Contains("a"));
}

TEST(FindingStacks, EachEnvironmentIsOneAndADirectoryChoosesAllOfIts) {
  const ScratchRepository repository{{".tfgraphdiff.yaml",
                                      "stacks: [{dir: 's/*', environments: [dev, prod], var_files: "
                                      "['../../vars/{env}/{name}.tfvars']}]"},
                                     {"s/a/main.tf", ""},
                                     {"s/b/main.tf", ""},
                                     {"vars/prod/b.tfvars", ""}};
  repository.write("vars/prod/b.tfvars", "n = 1");
  gate::Job job = repository.job();
  EXPECT_THAT(labels_of(job, true), ElementsAre("s/b@prod"));
  job.choice.patterns = {"s/a"};
  EXPECT_THAT(labels_of(job), ElementsAre("s/a@dev", "s/a@prod"));
}

class Affected : public testing::Test {
 protected:
  Words after(const std::string& change) {
    repository_.shell("git reset -q --hard && git clean -qfd && " + change);
    return labels_of(repository_.job(), true);
  }

  ScratchRepository repository_{
      {"a/main.tf", kRoot + R"(module "m" { source = "../modules/outer" })"},
      {"b/main.tf", kRoot + R"(locals { x = file("${path.module}/../config/${var.env}.yaml") })"},
      {"c/main.tf", kRoot + "# Long enough to be told from the others when it is renamed.\n"},
      {"modules/outer/main.tf", R"(module "m" { source = "../inner" })"},
      {"modules/inner/main.tf", ""},
      {"config/prod.yaml", ""},
      {"shared/one.tf", ""}};
};

TEST_F(Affected, AreThoseThatReadAChangedFile) {
  EXPECT_THAT(after("echo x | tee README.md a/README.md config/notes.txt"), IsEmpty());
  EXPECT_THAT(after("echo '# x' >modules/inner/main.tf"), ElementsAre("a"));
  EXPECT_THAT(after("touch modules/inner/untracked.tf"), ElementsAre("a"));
  EXPECT_THAT(after("rm config/prod.yaml"), ElementsAre("b"));
  EXPECT_THAT(after("echo 1.5.7 >.terraform-version"), ElementsAre("a", "b", "c"));
}

TEST(AffectedByAPath, HoweverItIsPutTogether) {
  const auto reads_it = [](const std::string& file, const std::string& text) {
    const ScratchRepository repository{{"live/app/main.tf", kRoot},
                                       {"live/root.hcl", ""},
                                       {"live/vars/x.tfvars", ""},
                                       {"live/other/y.tfvars", ""}};
    repository.write("live/app/" + file, text);
    repository.shell("git add -A && git commit -qm reads && echo 'a = 1' >live/other/y.tfvars");
    if (!labels_of(repository.job(), true).empty()) return false;
    repository.write("live/vars/x.tfvars", "a = 1");
    return !labels_of(repository.job(), true).empty();
  };
  for (const char* text :
       {R"(locals { a = file("${dirname(path.cwd)}/vars/x.tfvars") })",
        R"(locals { a = file("${dirname(dirname(abspath(path.root)))}/live/vars/x.tfvars") })",
        R"(locals { a = file("${dirname("../vars/${var.a}/b")}/x.tfvars") })",
        R"(data "a" "b" { filename = "${dirname(path.cwd)}/vars/x.tfvars" })",
        R"(locals { top = dirname(path.module) }
           data "a" "b" { c = "${local.top}/vars/x.tfvars" })"}) {
    EXPECT_TRUE(reads_it("more.tf", text)) << text;
  }
  for (const std::string value :
       {R"("${get_parent_terragrunt_dir()}/vars/x.tfvars")",
        R"("${get_parent_terragrunt_dir()}/../live/vars/${get_env("A")}.tfvars")",
        R"("-var-file=${get_repo_root()}/live/vars/x.tfvars")",
        R"("${get_path_to_repo_root()}/live/vars/x.tfvars")", R"("${local.all}/vars/x.tfvars")",
        R"(file("${get_terragrunt_dir()}/${path_relative_from_include()}/vars/x.tfvars"))"}) {
    const std::string unit = R"(include { path = find_in_parent_folders("root.hcl") }
      locals { all = "${get_repo_root()}/live" }
      terraform {
        extra_arguments "a" { b = [)" +
                             value + "] }\n}";
    EXPECT_TRUE(reads_it("terragrunt.hcl", unit)) << value;
  }
}

TEST(AffectedByAPath, FromTheTerragruntFileThatNamesIt) {
  const ScratchRepository repository{
      {"live/app/terragrunt.hcl", "include { path = find_in_parent_folders(\"root.hcl\") }"},
      {"live/root.hcl", R"(locals {
         a = file("a.yaml")
         c = read_terragrunt_config("../../common/c.hcl")
       }
       terraform { source = "${local.c.locals.top}/module" })"},
      {"common/c.hcl", R"(locals {
         top = get_terragrunt_dir()
         b   = file("b.yaml")
         e   = read_terragrunt_config("deep/e.hcl")
       })"},
      {"common/module/main.tf", ""}};
  for (const std::string file : {"live/a.yaml", "common/b.yaml", "common/deep/e.hcl",
                                 "common/module/more.tf", "common/other.yaml"}) {
    repository.shell("git reset -q --hard");
    repository.write(file, "");
    repository.shell("git add -A");
    EXPECT_EQ(labels_of(repository.job(), true).empty(), file == "common/other.yaml") << file;
  }
}

TEST_F(Affected, ByAFileThatTheirEnvironmentNames) {
  repository_.write(".tfgraphdiff.yaml",
                    "stacks: [{dir: c, env: {TF_CLI_ARGS_plan: -var-file=../shared/c.tfvars}}]");
  repository_.shell("touch shared/c.tfvars && git add -A && git commit -qm settings");
  EXPECT_THAT(after("echo 'a = 1' >shared/c.tfvars"), ElementsAre("c"));
}

TEST_F(Affected, FollowLinks) {
  repository_.shell("ln -s ../shared/one.tf c && git add -A && git commit -qm link");
  EXPECT_THAT(after("echo '# x' >shared/one.tf"), ElementsAre("c"));
}

TEST_F(Affected, IncludeWhatComesAndGoes) {
  EXPECT_THAT(after("git mv c d"), ElementsAre("d renamed"));
  EXPECT_THAT(after("git rm -qr c"), ElementsAre("c deleted"));
  EXPECT_THAT(after("cp -r c d"), ElementsAre("d added"));
}

TEST_F(Affected, AreCountedFromTheSharedCommit) {
  repository_.shell(
      "git branch change && echo '# x' >>c/main.tf && git commit -qam later && git checkout -q "
      "change");
  gate::Job job = repository_.job();
  job.query.base = "main";
  EXPECT_THAT(labels_of(job, true), IsEmpty());
}

TEST_F(Affected, ConfigurationThatNoStackReadsIsNamed) {
  EXPECT_THAT(after("echo '# x' >shared/one.tf"), IsEmpty());
  EXPECT_THAT(gate::list_stacks(repository_.job()).unread, ElementsAre("shared/one.tf"));
}

TEST_F(Affected, InputsThatNoStackReadsAreNamed) {
  EXPECT_THAT(after("touch shared/prod.tfvars shared/terragrunt.stack.hcl && git add ."),
              IsEmpty());
  EXPECT_THAT(gate::list_stacks(repository_.job()).unread,
              ElementsAre("shared/prod.tfvars", "shared/terragrunt.stack.hcl"));
}

}  // namespace
}  // namespace tfgd::test
