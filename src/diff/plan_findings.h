#pragma once

// Findings about what two runs set out to do, rather than in which order.

#include "diff/result.h"

namespace tfgd {

/// Adds scope-differs, action-changed, read-moved, resource-added and resource-removed.
void find_plan_changes(Result& result);

}  // namespace tfgd
