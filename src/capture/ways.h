#pragma once

#include <memory>

#include "capture/planner.h"

namespace tfgd::capture {

/// For the way in which the bench's side is to be prepared. Throws a Failure or an Error.
std::unique_ptr<Planner> make_planner(const Bench& bench);

}  // namespace tfgd::capture
