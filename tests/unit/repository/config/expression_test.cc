#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string_view>

#include "repository/config/expression.h"

namespace tfgd::test {
namespace {

using testing::ElementsAre;

Words texts_of(std::string_view expression) {
  return repository::possible_texts(expression,
                                    {.locals = {{"dir", R"("conf")"}, {"loop", "local.loop"}},
                                     .host = [](std::string_view name, const Words& /*unused*/) {
                                       return name == "path.module" ? Words{"/m"} : Words();
                                     }});
}

TEST(PossibleTexts, SpellOutWhatIsKnownAndLeaveTheRestOpen) {
  EXPECT_THAT(texts_of(R"("${path.module}/../${local.dir}/${var.env}.yaml")"),
              ElementsAre("/m/../conf/*.yaml"));
  EXPECT_THAT(texts_of(R"(var.is_old ? "a.tf" : "b.tf")"), ElementsAre("a.tf", "b.tf"));
  EXPECT_THAT(texts_of(R"("$${path.module}")"), ElementsAre("${path.module}"));
  for (const char* open : {"var.x", "local.loop", "upper(\"a\")", ""})
    EXPECT_THAT(texts_of(open), ElementsAre("*")) << open;
}

TEST(Calls, AreFoundInStringsAndNotInComments) {
  Words calls;
  repository::for_each_call(
      "a = \"${file(\"x\")}\" # templatefile(\"y\")\nb = <<E\n${fileset(1, 2)}\nE\n",
      [&](std::string_view name, const repository::Arguments& /*unused*/) {
        calls.emplace_back(name);
      });
  EXPECT_THAT(calls, testing::UnorderedElementsAre("file", "fileset"));
}

}  // namespace
}  // namespace tfgd::test
