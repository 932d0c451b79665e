#pragma once

// One run of a stack against another, or by itself: diffed, checked, and then accepted.

#include <memory>
#include <optional>
#include <vector>

#include "comparison/request.h"
#include "comparison/runs.h"
#include "comparison/stack_side.h"
#include "explain/explained.h"

namespace tfgd::comparison {

struct ScenarioResult {
  std::optional<model::Scenario> scenario;
  std::vector<std::shared_ptr<const model::Log>> logs;  ///< What the runs point at.
  std::unique_ptr<Runs> runs;                           ///< What the result points at.
  /// For a stack that one side lacks, its `new_run` is the other side's, and it has no `old_run`.
  explain::Explained result;
  check::ExitStatus status = check::ExitStatus::could_not_judge;
  /// If one was asked for, and the logs are whole: an incomplete log shows only some findings.
  std::optional<check::Baseline> new_baseline;
};

/// An attempt that has a run, and the side that it is of.
struct SidedAttempt {
  const StackSide& side;
  const Attempt& attempt;
};

ScenarioResult compare_attempts(SidedAttempt old, SidedAttempt now, const Request& request);
/// For a log that is examined alone, or a stack that only the new side has.
ScenarioResult examine_attempt(SidedAttempt only, const Request& request);

/// A result that holds only the given findings, about the attempt's run if there is one.
ScenarioResult bare_result(const Attempt* attempt, std::vector<check::Finding> findings, bool raw);

/// A failure that Terraform reported is a finding, whether or not its log shows one.
void heed_failure(const Setback& setback, check::Result& result);

/// The step between checking and judging: applies `checks`, `allow` and the baseline, and makes a
/// new baseline if one is asked for.
void accept(ScenarioResult& scenario, const Request& request);

}  // namespace tfgd::comparison
