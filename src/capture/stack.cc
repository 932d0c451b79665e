#include "capture/stack.h"

#include <algorithm>

namespace tfgd::capture {

const Plan* CapturedSide::find(const std::string& workspace, model::Scenario scenario) const {
  const auto found = std::ranges::find_if(plans, [&](const Plan& plan) {
    return plan.workspace == workspace && plan.scenario == scenario;
  });
  return found == plans.end() ? nullptr : &*found;
}

bool allows(StateKind state, model::Scenario scenario) {
  if (scenario == model::Scenario::replace) return state == StateKind::deployed;
  return scenario != model::Scenario::destroy || state != StateKind::empty;
}

}  // namespace tfgd::capture
