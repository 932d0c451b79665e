#pragma once

// What several commands make of their settings.

#include "cli/commands/commands.h"
#include "cli/settings.h"
#include "comparison/request.h"
#include "report/formats.h"

namespace tfgd::cli {

/// Reads the rule files and the baseline. Call it first: a mistake in one of those should not wait
/// for gigabytes of log.
comparison::Request request_of(const Settings& settings);

report::ReportOptions report_options(const Settings& settings);

}  // namespace tfgd::cli
