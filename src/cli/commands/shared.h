#pragma once

// What several commands make of their settings.

#include <vector>

#include "cli/commands/commands.h"
#include "cli/settings.h"
#include "comparison/operand.h"
#include "comparison/request.h"
#include "report/report.h"

namespace tfgd::cli {

/// Reads the rule files and the baseline. Call it first: a mistake in one of those should not wait
/// for gigabytes of log.
comparison::Request request_of(const Settings& settings);

std::vector<comparison::Operand> operands_of(const Settings& settings);

/// For a command that works on one run of one operand. Throws if there are stacks to choose from.
comparison::Attempt one_run_of(const Settings& settings);

report::ReportOptions report_options(const Settings& settings);

/// Ready for every format that is asked for.
report::Report report_of(const Settings& settings);

/// The report and the status. Writes the baseline and further reports, if any were asked for.
Outcome deliver(comparison::Estate estate, report::Report& report, const Settings& settings);

}  // namespace tfgd::cli
