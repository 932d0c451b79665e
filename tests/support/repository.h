#pragma once

// A git repository of a test's own.

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "gate/job.h"
#include "support/scratch_tree.h"

namespace tfgd::test {

class ScratchRepository : public ScratchTree {
 public:
  /// The files are committed.
  ScratchRepository(std::initializer_list<std::pair<std::string, std::string>> files)
      : ScratchTree(files) {
    shell("git init -q -b main && git add -A && git commit -qm base");
  }

  void shell(const std::string& script) const {
    const system::Finished finished = system::run({.program = "/bin/sh",
                                                   .arguments = {"-c", script},
                                                   .directory = path(),
                                                   .environment = environment()});
    EXPECT_TRUE(finished.succeeded()) << finished.errors;
  }

  /// A search of all of it, against its last commit.
  [[nodiscard]] gate::Job job() const {
    return {.query = {.operands = {path()}, .base = "HEAD"}, .environment = environment()};
  }

 private:
  [[nodiscard]] Environment environment() const {
    Environment variables{{"PATH", system::value_of(system::inherited_environment(), "PATH")},
                          {"HOME", path()}};
    for (const char* name :
         {"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"})
      variables[name] = "test";
    return variables;
  }
};

}  // namespace tfgd::test
