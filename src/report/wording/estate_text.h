#pragma once

// Words for an estate: the verdict's grounds, and the row and the notes of each stack.

#include <string>
#include <vector>

#include "comparison/estate.h"

namespace tfgd::report {

/// "1 error; compared 4 resources, with 5 orderings in plan and 5 in apply"
std::string headline_of(const comparison::Tally& tally);

/// The same for all stacks, after their number if they are several.
std::string headline_of(const comparison::Estate& estate);

/// "PASS", or "-" for a stack that does not count.
std::string word_of(const comparison::StackResult& stack);

/// What the stack lacks for a verdict, and its errors and warnings. Needs its findings.
std::string outcome_of(const comparison::StackResult& stack);

/// "4 resources, 5 orderings in plan, 5 in apply"
std::string coverage_of(const comparison::StackResult& stack);

/// How it was planned, and what could not be compared.
std::vector<std::string> notes_on(const comparison::StackResult& stack, bool is_only);

/// The cause alone, without the command or the side.
std::string describe(const model::Setback& setback);
std::string describe(const comparison::StackNote& note);  // In stack_note_text.cc.
std::string describe(const comparison::Obstacle& obstacle);
/// The same for `capture`, which has one side.
std::string why_not_captured(const comparison::Obstacle& obstacle);

std::string passed_over_text(std::size_t files);

}  // namespace tfgd::report
