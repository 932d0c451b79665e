#include "comparison/snapshot.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "base/lists.h"
#include "base/sorted.h"
#include "diff/lean_run.h"

namespace tfgd::comparison {

std::vector<source::StoredRun> runs_to_store(std::span<const StackSide> stacks) {
  std::vector<source::StoredRun> runs;
  std::vector<Attempt> attempts;
  for (const StackSide& stack : stacks) append(attempts, stack.attempts);
  for (const Attempt& attempt : attempts) {
    if (!attempt.log) throw Error(attempt.setback->summary);
    const model::Log& log = *attempt.log;
    std::vector<std::size_t> indices = rivals_of(attempt);
    if (const auto dead = dead_plan_before(attempt)) indices = set_either(indices, {*dead});
    indices.push_back(attempt.run.value_or(attempt.last_run));
    if (const auto later = log.failed_attempt_after(indices.back()); later && !attempt.is_named) {
      indices.push_back(*later);
    }
    for (const std::size_t index : indices) runs.push_back({&log, &log.runs[index]});
  }
  return runs;
}

std::string take_snapshot(std::span<const source::StoredRun> runs, const SnapshotOptions& options) {
  if (!options.lean) return source::write_snapshot(runs, options.salt);

  // An absolute path differs from checkout to checkout, and a lone stack pairs without a label.
  const bool is_one_stack = std::ranges::all_of(runs, [&](source::StoredRun stored) {
    return !stored.run->scenario && stored.run->stack_name == runs.front().run->stack_name;
  });
  std::deque<model::Log> lean_logs;
  std::vector<source::StoredRun> lean_runs;
  for (const auto [log, run] : runs) {
    model::Log& lean = lean_logs.emplace_back();
    lean.path = log->path;
    lean.salt_id = log->salt_id;
    lean.runs.push_back(diff::lean_run(*log, run - log->runs.data(), lean.names));
    if (is_one_stack && run->stack_name.directory.starts_with('/')) {
      lean.runs.front().stack_name.directory.clear();
    }
    lean_runs.push_back({&lean, &lean.runs.front()});
  }
  return source::write_snapshot(lean_runs, options.salt);
}

}  // namespace tfgd::comparison
