#pragma once

// A judged result with all that a report says of why, so that a report works nothing out.

#include <map>
#include <vector>

#include "explain/causes/cause.h"

namespace tfgd::explain {

struct Explained : check::Result {
  /// Every finding has one. They are in the order of their first findings.
  std::vector<Cause> causes;
  /// By a finding's position, where it has any: why one of the runs does what it does.
  std::map<std::size_t, Reasons> reasons;

  [[nodiscard]] std::size_t position_of(const check::Finding& finding) const {
    return static_cast<std::size_t>(&finding - findings.data());
  }
};

/// The one pass that gives causes and reasons. Repeat it whenever the findings change. Each
/// resource that waits differently costs a search of the graphs, up to a bound past which findings
/// are `unexplained`.
void explain_findings(Explained& result);

/// The faults of one run, explained.
Explained explain_run(const diff::CanonicalRun& run);

}  // namespace tfgd::explain
