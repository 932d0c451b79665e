#pragma once

#include <set>
#include <string>
#include <string_view>

#include "model/log.h"

namespace tfgd::capture {

/// The state that a plan against an empty one would leave, if it were applied. `shown` is the
/// plan's `show -json`. What only an apply could know is marked for the mock providers to invent.
/// Dependencies, `create_before_destroy` and providers' blocks come from the plan's log.
/// A block with one of `our_aliases` is not recorded, since the other side may rightly lack it.
std::string planned_state(std::string_view shown, const model::Log& log,
                          const std::set<std::string>& our_aliases);

}  // namespace tfgd::capture
