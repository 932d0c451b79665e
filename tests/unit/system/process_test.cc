#include "system/process.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "base/error.h"
#include "system/interrupt.h"

namespace tfgd::test {
namespace {

system::Command shell(const std::string& script) {
  return {.program = "/bin/sh",
          .arguments = {"-c", script, "sh"},
          .directory = "/",
          .environment = system::inherited_environment()};
}

bool is_running(const std::string& id) {
  return ::kill(std::stoi(id), 0) == 0;
}

TEST(Process, GetsItsWordsAsTheyAre) {
  system::Command command = shell(R"(printf '%s|' "$@" "$PWD"; cat >&2; exit 3)");
  command.arguments.insert(command.arguments.end(), {"a b", "$(c)", ""});
  command.input = "typed";
  const system::Finished finished = system::run(command);
  EXPECT_EQ(finished.output, "a b|$(c)||/|");
  EXPECT_EQ(finished.errors, "typed");
  EXPECT_EQ(finished.status, 3);
}

TEST(Process, LeavesNoChildBehind) {
  EXPECT_FALSE(is_running(system::run(shell("sleep 600 & echo $!")).output));
}

TEST(Process, IsStoppedAtItsTimeoutEvenIfItWillNot) {
  system::Command command = shell("trap '' TERM; sleep 600 & echo $!; wait");
  command.timeout = std::chrono::seconds(1);
  const system::Finished finished = system::run(command);
  EXPECT_TRUE(finished.timed_out);
  EXPECT_FALSE(is_running(finished.output));
}

TEST(Process, IsStoppedByASignalToUs) {
  const system::SignalGuard guard;
  EXPECT_THROW(system::run(shell("kill -INT $PPID; sleep 600")), system::Interrupted);
}

TEST(Process, ThatCannotStartIsAnError) {
  EXPECT_THROW(system::run({.program = "/no/such/program", .directory = "/"}), Error);
  EXPECT_EQ(system::find_program("sh", {{"PATH", "/no/such:/bin"}}), "/bin/sh");
  EXPECT_EQ(system::find_program("/bin", {}), std::nullopt);
}

}  // namespace
}  // namespace tfgd::test
