#pragma once

// What was captured, in the terms in which a comparison takes it.

#include <optional>
#include <string>
#include <vector>

#include "comparison/stack_result.h"
#include "gate/planning.h"

namespace tfgd::gate {

/// One stack in one workspace.
struct Planned {
  const Job& job;
  const repository::Stack& found;
  const capture::Stack& stack;
  std::string workspace;
  capture::StateKind state = capture::StateKind::deployed;
};

/// One for each state that was read, or one that stands for all if none could be.
std::vector<Planned> workspaces_of(const Job& job, const repository::Stack& found,
                                   const capture::Stack& stack);

/// An attempt for each scenario to plan, whether or not it was. The first is required, and so is
/// each that was asked for by name.
comparison::StackSide attempts_of(const Planned& planned, const capture::CapturedSide& side);

/// Adds those that are not there yet.
void add_notes(const Planned& planned, const capture::CapturedSide& side,
               std::vector<comparison::StackNote>& notes);

/// `old_side` is null for a stack that was added.
comparison::StackPair pair_of(const Planned& planned, const capture::CapturedSide* old_side,
                              const capture::CapturedSide& new_side);

/// For a stack that is not planned: it has its names, and no attempts.
comparison::StackPair bare_pair(const repository::Stack& found, const std::string& workspace = "");

/// Why the stack cannot be planned at all, if it cannot.
std::optional<model::Setback> bar_to(const Job& job, const repository::Stack& found);

}  // namespace tfgd::gate
