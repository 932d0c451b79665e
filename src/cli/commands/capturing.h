#pragma once

// What the commands that run Terraform make of their settings.

#include <vector>

#include "capture/attempts.h"
#include "cli/settings.h"
#include "comparison/stack_result.h"

namespace tfgd::cli {

/// Progress shows on a terminal, for as long as the result or a copy of it exists.
capture::SessionSettings session_settings(const Settings& settings);

/// The stacks that the operands name and --stack keeps. Says which operands are skipped.
std::vector<repository::FoundStack> stacks_of(const Settings& settings, capture::Session& session);

/// With --keep-logs, saves all that Terraform said of each failure beside the logs.
void keep_errors(const capture::CapturedStack& stack, const Settings& settings);

comparison::StackPair pair_of(const capture::CapturedStack& stack,
                              const capture::CapturedSide& old_side,
                              const capture::CapturedSide& new_side, const Settings& settings);

}  // namespace tfgd::cli
