#pragma once

// Plans with the real Terraform, and providers that this process serves. No backend is contacted,
// no real provider is configured, and the state is made from a plan.

#include <memory>

#include "capture/planner.h"

namespace tfgd::capture {

std::unique_ptr<Planner> mock_planner(const Bench& bench, SetUp set_up);

}
