#include "report/html/phase_pair.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"

namespace tfgd::report {

std::vector<PhasePair> phase_pairs(const check::Result& result) {
  std::vector<PhasePair> pairs = mapped(result.phases, [](const diff::PhaseDiff& diff) {
    return PhasePair{{diff.old_phase, diff.new_phase}, &diff};
  });
  const std::array runs{result.old_run, result.new_run};
  for (std::size_t side = 0; side < runs.size(); ++side) {
    if (runs.at(side) == nullptr) continue;
    for (const diff::CanonicalPhase& phase : runs.at(side)->phases()) {
      const auto has_it = [&](const PhasePair& pair) { return pair.sides.at(side) == &phase; };
      if (std::ranges::none_of(pairs, has_it)) pairs.emplace_back().sides.at(side) = &phase;
    }
  }
  std::ranges::stable_sort(pairs, {}, &PhasePair::kind);
  return pairs;
}

Json step_place(std::span<const PhasePair> phases, const model::Step* step) {
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    for (std::size_t side = 0; side < phases[phase].sides.size(); ++side) {
      const diff::CanonicalPhase* view = phases[phase].sides.at(side);
      if (view == nullptr) continue;
      const std::vector<model::Step>& steps = view->build().steps;
      const auto found = std::ranges::find(steps, step, [](const model::Step& it) { return &it; });
      if (found != steps.end())
        return {{"phase", phase}, {"side", side}, {"step", found - steps.begin()}};
    }
  }
  return nullptr;
}

}  // namespace tfgd::report
