#pragma once

// The order between Terragrunt's units, on both sides.

#include <map>
#include <string>

#include "gate/planning.h"

namespace tfgd::gate {

/// By a unit's path from the root, those that it waited for and now does not, by any path. Only the
/// nearest are given. Throws a Failure or an Error.
std::map<std::string, Words> lost_unit_orderings(Planning& planning);

}  // namespace tfgd::gate
