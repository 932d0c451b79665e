#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "report/html/html_limits.h"
#include "report/html/page_data.h"
#include "report/wording/place_text.h"

namespace tfgd::report {
namespace {

/// The step that --step names, on the new side if it can be. Null if there is none.
const model::Step* step_asked_for(const PhasePair& phase, const explain::Narrowing& narrowing) {
  const model::Step* found = nullptr;
  for (const diff::CanonicalPhase* side : phase.sides) {
    if (side == nullptr || !narrowing.step) continue;
    if (const auto index = side->find_step(*narrowing.step)) found = &side->build().steps[*index];
  }
  return found;
}

/// The page opens on what was asked for or, without a finding to show, on the gated phase
/// with the most resources.
Json start_data(std::span<const PhasePair> phases, const explain::Narrowing& narrowing) {
  const auto merit = [&](const PhasePair& phase) {
    return std::tuple(narrowing.shows(phase.kind()), step_asked_for(phase, narrowing) != nullptr,
                      phase.diff != nullptr, model::is_gated(phase.kind()),
                      phase.either().actions().size(), phase.kind());
  };
  const auto best = std::ranges::max_element(phases, {}, merit);
  return {{"phase", best - phases.begin()},
          {"step", step_place(phases, step_asked_for(*best, narrowing))},
          {"asked", narrowing.phase || narrowing.step || !narrowing.focus.empty()}};
}

/// What is known of the names that the graphs use.
Json facts_data(const check::Result& result, const explain::Narrowing& narrowing,
                PageNames& names) {
  const diff::CanonicalRun& new_run = *result.new_run;
  const diff::CanonicalRun& old_run = result.old_run == nullptr ? new_run : *result.old_run;
  Json data{{"places", Json::array()}, {"switchedOff", Json::array()}, {"focus", Json::array()}};
  for (const NameId name : names.used()) {
    if (!narrowing.focus.empty() && narrowing.shows(names.shared()[name]))
      data["focus"].push_back(names.id(name));
    if (new_run.resource_of(name) != name && old_run.resource_of(name) != name) continue;
    if (const model::Place* place = place_of(name, result))
      data["places"].push_back(Json::array({names.id(name), place_text(*place)}));
    const std::array sides{old_run.existence(name), new_run.existence(name)};
    if (!diff::exists(sides[0], sides[1]) && !diff::exists(sides[1], sides[0]))
      data["switchedOff"].push_back(names.id(name));
  }
  return data;
}

}  // namespace

Json graphs_data(const check::Result& result, const PictureOptions& options) {
  const std::vector<PhasePair> phases = phase_pairs(result);
  if (phases.empty()) return nullptr;
  const std::size_t most = html_limits(options).listed_changes;
  PageNames names(result.names());
  Json all = Json::array();
  for (const PhasePair& phase : phases) all.push_back(phase_data(phase, result, most, names));

  Json data = facts_data(result, options.narrowing, names);
  data["start"] = start_data(phases, options.narrowing);
  data["names"] = names.texts();
  data["phases"] = std::move(all);
  return data;
}

}  // namespace tfgd::report
