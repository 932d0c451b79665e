#include "base/text.h"

#include <gtest/gtest.h>

namespace tfgd::test {
namespace {

TEST(Printable, EscapesWhatSteersATerminal) {
  EXPECT_EQ(printable("zürich"), "zürich");
  EXPECT_EQ(printable("a\x1b]0;x\a"), R"(a\u001b]0;x\u0007)");
  EXPECT_EQ(printable("a\xff"), R"(a\xff)");
}

TEST(Printable, EscapesEachKindOfCharacterThatIsNotText) {
  EXPECT_EQ(printable("\x1b\x7f\xc2\x85"), R"(\u001b\u007f\u0085)");
  EXPECT_EQ(printable("\xe2\x80\x8f\xe2\x80\xa8\xe2\x80\xa9"), R"(\u200f\u2028\u2029)");
  EXPECT_EQ(printable("\xef\xb7\x90\xef\xbf\xbf"), R"(\ufdd0\uffff)");
  EXPECT_EQ(printable("\xed\xa0\x80|\xc0\xaf|\xe2\x82"), R"(\xed\xa0\x80|\xc0\xaf|\xe2\x82)");
  EXPECT_EQ(printable("\xc3\xa9\xf0\x9f\x98\x80"), "\xc3\xa9\xf0\x9f\x98\x80");
}

}  // namespace
}  // namespace tfgd::test
