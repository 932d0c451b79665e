#pragma once

// What the commands make of operands that may hold several stacks.

#include <vector>

#include "cli/commands/shared.h"
#include "comparison/operand.h"
#include "report/report.h"

namespace tfgd::cli {

std::vector<comparison::Operand> operands_of(const Settings& settings);

/// For a command that works on one run of one operand. Throws if there are stacks to choose from.
comparison::Attempt one_run_of(const Settings& settings);

/// Ready for every format that is asked for.
report::Report report_of(const Settings& settings);

/// The report and the status. Writes the baseline and further reports, if any were asked for.
Outcome deliver(comparison::Estate estate, report::Report& report, const Settings& settings);

}  // namespace tfgd::cli
