#include "dialect/spellings.h"

#include <gtest/gtest.h>

#include "dialect/renames.h"
#include "support/spellings.h"

namespace tfgd::test {
namespace {

dialect::Meaning in_apply(std::string_view logged, const dialect::Canonicalizer& names = {}) {
  return names.meaning(logged, dialect::Context::applying);
}

TEST(CanonicalName, IsTheSameInEveryContextThatIsSaidNotToChangeIt) {
  using enum dialect::Context;
  dialect::Canonicalizer with_move;
  with_move.follow_move("t.a", "t.a[0]", false);
  int unchanged = 0;
  for (const dialect::Canonicalizer& names : {dialect::Canonicalizer(), with_move}) {
    for (const std::string_view logged : {"t.a", "t.a[1]", "t.a (expand)", "t.a #0 (orphan)",
                                          "data.t.a", "provider.t (close)", "module.m.var.x"}) {
      for (const dialect::Context context : {applying, planned_destroy, all_instances}) {
        if (names.is_changed_by(context, logged)) continue;
        const dialect::Meaning plain = names.meaning(logged, other);
        const dialect::Meaning meaning = names.meaning(logged, context);
        EXPECT_EQ(meaning.name, plain.name) << logged;
        EXPECT_EQ(meaning.instance, plain.instance) << logged;
        ++unchanged;
      }
    }
  }
  EXPECT_EQ(unchanged, 15);
}

TEST(CanonicalName, IsTheSameInEveryVersion) {
  EXPECT_EQ(in_plan(R"(provider["registry.terraform.io/hashicorp/aws"].west)"),
            "provider.aws.west");
  EXPECT_EQ(in_plan(R"(provider["registry.opentofu.org/hashicorp/aws"] (close))"),
            "provider.aws (close)");
  EXPECT_EQ(in_plan("provider.module.m.aws (close)"), "module.m.provider.aws (close)");
  EXPECT_EQ(in_plan("aws_vpc.a (expand)"), "aws_vpc.a");
  EXPECT_EQ(in_plan("module.m.var.x (expand, input)"), "module.m.var.x");
  EXPECT_EQ(in_plan("module.m.aws_vpc.a #0"), "module.m.aws_vpc.a[0]");
  EXPECT_EQ(in_plan("aws_vpc.a.0 (orphan)"), "aws_vpc.a[0] (orphan)");
  EXPECT_EQ(in_plan("meta.count-boundary (EachMode fixup)"), "meta.count-boundary");
  EXPECT_EQ(in_apply("aws_vpc.a (expand)").name, "aws_vpc.a (prepare)");
  EXPECT_EQ(in_apply("aws_vpc.a (prepare state)").name, "aws_vpc.a (prepare)");
  EXPECT_EQ(in_apply("ephemeral.random_password.a (expand)").name,
            "ephemeral.random_password.a (prepare)");
  EXPECT_EQ(in_plan(R"(&{module.m["a 0x"].action.t.a 0x2c80ed213200 {[] {  } }})"),
            R"(module.m["a 0x"].action.t.a (invoke))");
  EXPECT_EQ(in_apply("aws_vpc.a (destroy deposed 9871d974)").name, "aws_vpc.a (destroy)");
}

TEST(CanonicalName, LeavesKeysAndUnknownNamesAlone) {
  EXPECT_EQ(in_plan(R"x(aws_vpc.a["x (expand)"])x"), R"x(aws_vpc.a["x (expand)"])x");
  EXPECT_EQ(in_plan("a thing from the future (warp)"), "a thing from the future (warp)");
  EXPECT_EQ(dialect::canonical_step("WarpTransformer"), "WarpTransformer");
  EXPECT_EQ(dialect::canonical_step("TargetsTransformer"),
            dialect::canonical_step("TargetingTransformer"));
}

TEST(CanonicalName, KeepsTheSourceOfProvidersThatShareAType) {
  dialect::Canonicalizer names;
  names.notice_vertex(R"(provider["registry.terraform.io/hashicorp/dns"])");
  names.notice_vertex(R"(provider["registry.terraform.io/acme/dns"])");
  EXPECT_EQ(in_plan(R"(provider["registry.terraform.io/acme/dns"])", names),
            R"(provider["acme/dns"])");
}

TEST(CanonicalName, QuotesAKeyAsHclDoes) {
  dialect::Canonicalizer names;
  names.read_keys_as(dialect::KeyQuoting::go);
  EXPECT_EQ(in_plan(R"(module.m["%{"].t.a["$${a} $b \x01\a\n \\x01"])", names),
            R"(module.m["%%{"].t.a["$$${a} $b \u0001\u0007\n \\x01"])");
  EXPECT_EQ(in_plan(R"(t.a["$${a}"])"), R"(t.a["$${a}"])");
}

TEST(CanonicalName, DropsAnImportId) {
  EXPECT_EQ(in_plan(R"x(aws_vpc.a (import id "secret"))x"), "aws_vpc.a (import)");
}

TEST(Action, IsAResourceWithoutKeysOrItsDestruction) {
  EXPECT_EQ(in_apply(R"(module.m["a.b"].aws_vpc.a[1])").action, "module.m.aws_vpc.a");
  EXPECT_EQ(in_apply("aws_vpc.a[1] (destroy)").action, "aws_vpc.a (destroy)");
  EXPECT_EQ(in_apply("data.aws_ami.a").action, "data.aws_ami.a");
  for (const char* name : {"data.aws_ami.a (destroy)", "aws_vpc.a (expand)", "var.a", "root"}) {
    EXPECT_EQ(in_apply(name).action, "") << name;
  }
}

}  // namespace
}  // namespace tfgd::test
