#include <gtest/gtest.h>

#include <string>

#include "base/error.h"
#include "repository/pins.h"
#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

std::string pin_in(const ScratchTree& tree) {
  const auto pin = repository::Pins(repository::FileView::as_they_are()).at(tree / "stack");
  return pin ? std::string(name_of(pin->product)) + " " + pin->version : "none";
}

TEST(Pins, AreReadAsEachVersionManagerWritesThem) {
  EXPECT_EQ(pin_in({{".terraform-version", "\xEF\xBB\xBFv1.5.7\r\n"}}), "terraform 1.5.7");
  EXPECT_EQ(pin_in({{"stack/.opentofu-version", "# why\n1.11.5"}}), "opentofu 1.11.5");
  EXPECT_EQ(pin_in({{".tool-versions", "terraform-docs 0.1\nterraform  1.9.8 1.5.7 # why\n"}}),
            "terraform 1.9.8");
  EXPECT_EQ(pin_in({{"mise.toml",
                     "[env]\nterraform = 'x'\n[tools]\n\"aqua:hashicorp/terraform\" = { version = "
                     "\"1.9\" }"}}),
            "terraform 1.9");
  EXPECT_EQ(pin_in({{".config/mise/config.toml", "[tools]\nopentofu = ['1.11.5', '1.6']"}}),
            "opentofu 1.11.5");
  EXPECT_EQ(pin_in({{".tool-versions", "nodejs 22"}}), "none");
}

TEST(Pins, AreFoundInEachSpellingOfToml) {
  for (const char* text :
       {"[tools.terraform]\nversion = '1.9.8'", "tools.terraform = '1.9.8'",
        "[ tools ]\nterraform = [\n  { version = 'prefix:1.9.8' },\n  '1.5',\n]",
        "\xEF\xBB\xBFtools = { terraform = \"1.9.8\" }\r\n",
        "[tasks.a]\nrun = '''\n[tools]\nopentofu = '1'\n'''\n[tools]\nterraform = '1.9.8'"}) {
    EXPECT_EQ(pin_in({{"mise.toml", text}}), "terraform 1.9.8") << text;
  }
}

TEST(Pins, OfMisesFragmentsTheLastHolds) {
  EXPECT_EQ(pin_in({{".config/mise/conf.d/a.toml", "tools.terraform = '1.5.7'"},
                    {".config/mise/conf.d/b.toml", "tools.terraform = '1.9.8'"},
                    {".config/mise/conf.d/c.toml", "tools.node = '22'"}}),
            "terraform 1.9.8");
  EXPECT_TRUE(repository::is_pin_file("/repository/.config/mise/conf.d/a.toml"));
}

TEST(Pins, ThatCannotBeReadAreNotTakenForNone) {
  EXPECT_THROW(pin_in({{"mise.toml", "[tools\nterraform = '1.9.8'"}}), Error);
  EXPECT_EQ(pin_in({{"mise.toml", "[tools\nnode = '22'"}}), "none");
}

TEST(Pins, TheNearestHolds) {
  EXPECT_EQ(pin_in({{".terraform-version", "1.5.7"}, {"stack/.tool-versions", "terraform 1.9.8"}}),
            "terraform 1.9.8");
}

}  // namespace
}  // namespace tfgd::test
