#pragma once

#include <string>
#include <vector>

#include "dialect/command_line.h"
#include "gate/bisect_releases.h"
#include "report/formats.h"

namespace tfgd::report {

/// Adds the outcome of a search to `report`, which is that of the deciding comparison. Formats that
/// have no place for it are left as they are.
std::string bisect_report(const std::vector<gate::TriedRelease>& releases,
                          const gate::Bisection& found, std::string report,
                          const ReportOptions& options);

}  // namespace tfgd::report
