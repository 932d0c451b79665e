#pragma once

// Where --old-dir has the twin of each operand.

#include <span>
#include <vector>

#include "base/aliases.h"

namespace tfgd::repository {

/// The old side of a single operand is `old_directory`, or else that is another checkout: `old/dns`
/// or `old/stacks/dns` stands for `stacks/dns`. A twin need not exist. Throws if none does.
std::vector<Path> twins_of(std::span<const Path> operands, const Path& old_directory);

}  // namespace tfgd::repository
