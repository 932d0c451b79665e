#include "gate/bisection.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace tfgd::test {
namespace {

struct Searched {
  gate::Bisection result;
  std::size_t trials = 0;
};

/// A letter for each release: good, bad or unjudged.
Searched search(const std::string& releases) {
  Searched searched;
  searched.result = gate::bisect(releases.size(), [&](std::size_t index) {
    ++searched.trials;
    return static_cast<gate::Trial>(std::string_view("gbu").find(releases[index]));
  });
  return searched;
}

TEST(Bisection, FindsEveryTurnInLogarithmicTrials) {
  for (std::size_t good = 1; good < 32; ++good) {
    const Searched searched = search(std::string(good, 'g') + std::string(32 - good, 'b'));
    EXPECT_EQ(searched.result.first_bad, good);
    EXPECT_EQ(searched.result.last_good, good - 1);
    EXPECT_LE(searched.trials, 5U);
  }
}

TEST(Bisection, FindsAFaultThatWasFixed) {
  EXPECT_EQ(search("gbggggg").result.first_bad, 1U);
  EXPECT_EQ(search("ggggggg").result.first_bad, std::nullopt);
  EXPECT_EQ(search("ggggggg").result.last_good, 6U);
}

TEST(Bisection, StepsRoundWhatCannotBeJudged) {
  const gate::Bisection result = search("gguubb").result;
  EXPECT_EQ(result.last_good, 1U);
  EXPECT_EQ(result.first_bad, 4U);
}

}  // namespace
}  // namespace tfgd::test
