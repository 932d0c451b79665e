#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "repository/config/outline.h"

namespace tfgd::test {
namespace {

using repository::Syntax;
using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> values_in(std::string_view text, Syntax syntax = Syntax::native) {
  std::vector<std::string> lines;
  for (const repository::OutlineItem& item : repository::outline_of(text, syntax)) {
    if (item.value) lines.push_back(fmt::format("{}={}", fmt::join(item.names, "/"), *item.value));
  }
  return lines;
}

constexpr std::string_view kGuard = "resource/t/n/lifecycle/prevent_destroy=true";

TEST(Outline, BlocksMayBeWrittenInAnySyntax) {
  for (const char* text : {
           "resource \"t\" \"n\" {\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n",
           "\xEF\xBB\xBFresource t n {\r\n lifecycle { prevent_destroy=true }\r\n}",
           "resource \"t\" \"n\"\t{ lifecycle = [{ \"prevent_destroy\" = \"true\" }] }",
       }) {
    EXPECT_THAT(values_in(text), ElementsAre(kGuard)) << text;
  }
  for (const char* text : {
           R"({"resource": {"t": {"n": {"lifecycle": {"prevent_destroy": true}}}}})",
           "{\"resource\"\n:\n[{\"t\": [{\"n\": "
           "[{\"lifecycle\":\n[{\"prevent_destroy\":\ntrue}]}]}]}]}",
       }) {
    EXPECT_THAT(values_in(text, Syntax::json), ElementsAre(kGuard)) << text;
  }
}

TEST(Outline, CommentsAndStringsHideWhatIsInThem) {
  EXPECT_THAT(values_in(R"x(
    # a = 1 {
    // b = "2
    /* c = 3
       } */
    block {
      d = <<-END
        e = 5 }
        END
      f = "${join("}", ["\"", { g = "{" }])}" == "$${"
      h = merge(
        { i = 9 },
      )
      j = var.k ? { l = 1 } : null
      url = "https://x/#y" // z
    }
    last = true)x"),
              ElementsAre("block/url=https://x/#y", "last=true"));
}

TEST(Outline, JsonHasNoTemplates) {
  EXPECT_THAT(values_in(R"({"a": "${", "b": "100%%", "c": ">= 1.5, \u003c 2"})", Syntax::json),
              Contains("c=>= 1.5, < 2"));
}

TEST(Outline, EveryItemHasAName) {
  for (const Syntax syntax : {Syntax::native, Syntax::json}) {
    const auto items = repository::outline_of("= 1\n,{\"a\": 2}", syntax);
    ASSERT_EQ(items.size(), 1U);
    EXPECT_THAT(items[0].names, ElementsAre("a"));
  }
}

TEST(Outline, EveryPrefixOfAFileEnds) {
  const std::string text = "a \"b\" { c = [\"${d(\"\\\"\")}\", <<E\nx\nE\n] /* */ ) } } ] e = f";
  for (std::size_t size = 0; size < text.size(); ++size) values_in(text.substr(0, size));
  EXPECT_THAT(values_in(text), Contains("e=f"));
}

}  // namespace
}  // namespace tfgd::test
