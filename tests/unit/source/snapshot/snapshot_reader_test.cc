#include <gmock/gmock.h>

#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::HasSubstr;

TEST(Snapshot, OfANewerFormatOrCutShortIsRefused) {
  const std::string snapshot = snapshot_of(fixture("basic/terraform-1.9.8-apply"));
  EXPECT_THAT(error_of([&] {
                runs_of(replaced(snapshot, R"("format_version": 2)", R"("format_version": 3)"));
              }),
              HasSubstr("is a snapshot of format 3"));
  EXPECT_THAT(error_of([&] { runs_of(snapshot.substr(0, snapshot.size() / 2)); }),
              HasSubstr("is not a valid snapshot"));
}

TEST(Snapshot, WithAMergeConflictIsRefusedByName) {
  const std::string& log = fixture("branches/terraform-1.9.8-base");
  for (const std::string& snapshot : {snapshot_of(log), lean_of(log)}) {
    const auto [head, rest] = split_at(snapshot, R"("format_version")");
    std::string conflicted = head;
    conflicted.append("<<<<<<< HEAD\n=======\n>>>>>>> other\n").append(rest);
    EXPECT_THAT(error_of([&] { runs_of(conflicted); }),
                HasSubstr("a merge conflict, whose marker is at line 3"));
    EXPECT_THAT(error_of([&] { runs_of("<<<<<<< HEAD\n" + snapshot + "=======\n>>>>>>> b\n"); }),
                HasSubstr("a merge conflict, whose marker is at line 1"));
  }
}

}  // namespace
}  // namespace tfgd::test
