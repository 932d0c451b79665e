#include "capture/ways.h"

#include <utility>

#include "capture/mock/mock_planner.h"
#include "capture/terragrunt.h"

namespace tfgd::capture {

std::unique_ptr<Planner> make_planner(const Bench& bench) {
  SetUp set_up = set_up_copy(bench);
  switch (bench.variant.preparation) {
    case Preparation::terragrunt:
      return unit_planner(bench, set_up);
    case Preparation::mock:
      return mock_planner(bench, std::move(set_up));
    case Preparation::plain:
      break;
  }
  return std::make_unique<Planner>(bench, std::move(set_up));
}

}  // namespace tfgd::capture
