#include "model/phase.h"

namespace tfgd::model {

Graph Build::after_step(std::size_t index) const {
  Graph so_far;
  for (const Step& step : std::span(steps).first(index + 1)) {
    if (step.delta) apply_delta(*step.delta, so_far);
  }
  return so_far;
}

}  // namespace tfgd::model
