#pragma once

// The scenarios of a stack, as one list of findings and one of causes. Findings are the same if
// their keys are, and causes if their identities are.

#include <span>
#include <vector>

#include "comparison/scenario_result.h"

namespace tfgd::comparison {

/// Where a finding or a cause was seen.
struct Occasions {
  std::vector<model::PhaseKind> phases;    ///< Those in which it is gravest, as a sorted set.
  std::vector<model::Scenario> scenarios;  ///< A sorted set; empty for a user's own logs.
};

struct MergedFinding : Occasions {
  const check::Finding* finding = nullptr;  ///< The first of the gravest.
  const explain::Explained* result = nullptr;
  std::size_t cause = 0;
};

struct MergedCause : Occasions {
  const explain::Cause* cause = nullptr;  ///< That of its first finding.
  const explain::Explained* result = nullptr;
  std::vector<std::size_t> findings;
};

/// It points into the results. Both lists have the gravest first, and refer to each other by
/// position.
struct Merged {
  std::vector<MergedFinding> findings;
  std::vector<MergedCause> causes;
};

/// The results must have been explained.
Merged merge_scenarios(std::span<const ScenarioResult> scenarios);

}  // namespace tfgd::comparison
