#pragma once

#include <string>
#include <string_view>

#include "model/log.h"

namespace tfgd::capture {

/// The state that a plan against an empty one would leave, if it were applied. `shown` is the
/// plan's `show -json`. What only an apply could know is marked for the mock providers to invent.
/// Dependencies, `create_before_destroy` and providers' blocks come from the plan's log.
std::string planned_state(std::string_view shown, const model::Log& log);

}  // namespace tfgd::capture
