#include "system/jobs.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <latch>

#include "base/error.h"

namespace tfgd::test {
namespace {

TEST(Jobs, ATaskAddedByAnotherRunsBesideIt) {
  system::Jobs jobs;
  std::latch both(2);
  std::atomic<std::size_t> lanes = 0;
  const auto meet = [&](std::size_t lane) {
    lanes |= 1U << lane;
    both.arrive_and_wait();
  };
  jobs.add_last([&](std::size_t lane) {
    jobs.add_first(meet);
    meet(lane);
  });
  jobs.run(2);
  EXPECT_EQ(lanes, 0b11U);
}

TEST(Jobs, NoneStartsAfterOneThrows) {
  system::Jobs jobs;
  jobs.add_last([](std::size_t /*lane*/) { throw Error("first"); });
  jobs.add_last([](std::size_t /*lane*/) { ADD_FAILURE(); });
  EXPECT_THROW(jobs.run(1), Error);
}

}  // namespace
}  // namespace tfgd::test
