#pragma once

// Words for several stacks: the verdict on all of them, and the row of each.

#include <string>

#include "comparison/estate.h"

namespace tfgd::report {

/// "3 stacks, 1 failed; 1 error; compared ..."
std::string headline_of(const comparison::Estate& estate);

/// What the stack lacks for a verdict, and its errors and warnings. Needs its scenarios.
std::string outcome_of(const comparison::StackResult& stack);
std::string coverage_of(const comparison::StackResult& stack);

/// The cause alone, without the command or the side.
std::string describe(const comparison::Setback& setback);
std::string describe(const comparison::Obstacle& obstacle);
std::string passed_over_text(std::size_t files);

}  // namespace tfgd::report
