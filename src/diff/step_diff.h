#pragma once

#include <vector>

#include "diff/result.h"

namespace tfgd {

/// Aligns the two pipelines and, `with_graphs`, compares what each step did.
std::vector<StepRow> diff_steps(const PhaseView& old_phase, const PhaseView& new_phase,
                                bool with_graphs);

}  // namespace tfgd
