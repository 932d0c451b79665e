#pragma once

// Which binary plans each side of a stack.

#include <optional>
#include <vector>

#include "comparison/stack_notes.h"
#include "gate/planning.h"

namespace tfgd::gate {

struct ReleaseChoice {
  Path old_binary;  ///< Empty for a side that the stack lacks.
  Path new_binary;
  std::optional<repository::Pin> unmet;    ///< Both sides have it, and another release stands in.
  std::optional<repository::Pin> lacking;  ///< The sides differ in it, so that no other will do.
};

/// Throws if a release that was asked for by name is missing, or if there is none at all.
ReleaseChoice choose_releases(Planning& planning, const repository::Stack& found);

/// Says which release stood in for a pin, if one did.
void note_unmet_pin(const std::optional<repository::Pin>& unmet, const capture::Stack& stack,
                    std::vector<comparison::StackNote>& notes);

}  // namespace tfgd::gate
