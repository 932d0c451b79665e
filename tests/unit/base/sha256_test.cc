#include "base/sha256.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace tfgd::test {
namespace {

TEST(Sha256, IsThatOfTheStandard) {
  EXPECT_EQ(fmt::format("{:02x}", fmt::join(sha256("abc"), "")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace tfgd::test
