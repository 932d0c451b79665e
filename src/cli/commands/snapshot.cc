#include <string>
#include <vector>

#include "cli/commands/shared.h"
#include "cli/output.h"
#include "cli/own_salt.h"
#include "comparison/snapshot.h"
#include "report/stack_list.h"

namespace tfgd::cli {

Outcome run_snapshot(const Settings& settings) {
  const auto stacks = comparison::chosen_stacks(operands_of(settings)[0], {settings.stacks});
  const std::vector<source::StoredRun> runs = comparison::runs_to_store(stacks);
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
