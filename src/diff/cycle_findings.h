#pragma once

#include <vector>

#include "diff/finding.h"
#include "model/view.h"

namespace tfgd {

/// The cycles of `run`, but for those that `old_run`, if there is one, has too.
void find_cycles(const RunView& run, const RunView* old_run, std::vector<Finding>& findings);

}  // namespace tfgd
