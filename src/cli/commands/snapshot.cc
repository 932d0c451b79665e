#include "comparison/snapshot.h"

#include <algorithm>
#include <iterator>

#include "cli/commands/estates.h"
#include "cli/output.h"
#include "cli/own_salt.h"
#include "report/stack_list.h"

namespace tfgd::cli {

Outcome run_snapshot(const Settings& settings) {
  std::vector<comparison::StackSide> stacks;  // They own the logs.
  std::vector<source::StoredRun> runs;
  comparison::for_each_stack(
      operands_of(settings)[0], {settings.stacks}, [&](const comparison::StackSide& stack) {
        std::ranges::copy(comparison::runs_to_store(stacks.emplace_back(stack)),
                          std::back_inserter(runs));
      });
  for (const comparison::StackSide& stack : stacks) {
    for (const report::ListedRun& run : report::list_runs(stack)) {
      const std::string lead = stacks.size() == 1 ? "warning: " : "warning: " + run.stack + ": ";
      for (const std::string& fault : run.faults) complain(lead + fault);
    }
  }
  const auto salt = settings.anonymize && !settings.salt ? own_salt() : settings.salt;
  return {comparison::take_snapshot(runs, {.salt = salt, .lean = settings.lean})};
}

}  // namespace tfgd::cli
