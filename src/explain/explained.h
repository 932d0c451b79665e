#pragma once
// A judged result with all that a report says of why, so that a report computes nothing.

#include <cstddef>
#include <vector>

#include "check/result.h"
#include "explain/causes/cause.h"

namespace tfgd::explain {

struct Explained : check::Result {
  /// Every finding has one. They are in the order of their first findings.
  std::vector<Cause> causes;
};

/// The last thing done to a result: its findings must not change afterwards.
void explain_findings(Explained& result, std::size_t most_traced);

}  // namespace tfgd::explain
