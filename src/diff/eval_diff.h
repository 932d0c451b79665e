#pragma once

#include <map>
#include <vector>

#include "diff/result.h"

namespace tfgd {

/// By shown name. A name that two vertices with actions share has no certain sequence.
std::map<NameId, const std::vector<NameId>*> certain_sequences(const PhaseView& phase,
                                                               const Walk& walk);

/// Aligns the sequences of the vertices that are certain on both sides, and compares all other
/// actions by number. Two walks that did the same give no difference, however they interleaved.
EvalDiff diff_evals(const PhaseView& old_phase, const Walk& old_walk, const PhaseView& new_phase,
                    const Walk& new_walk);

}  // namespace tfgd
