#pragma once

// Runs every built-in check. The verdict is left to judge(), once rules and baselines have had
// their say.

#include "check/ordering_findings.h"
#include "check/result.h"

namespace tfgd::check {

/// All four layers of every phase that both runs have, and the findings.
Result compare_runs(const diff::CanonicalRun& old_run, const diff::CanonicalRun& new_run,
                    std::size_t most_explained = kMostExplained);

/// All that is asked of a run that has none to be compared with: its cycles, failures and damage,
/// and the faults of its plan.
Result inspect_run(const diff::CanonicalRun& run);

}  // namespace tfgd::check
