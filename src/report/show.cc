#include "report/show.h"

#include <algorithm>
#include <range/v3/view/reverse.hpp>

#include "diff/wording.h"
#include "input/error.h"

namespace tfgd {

std::vector<const PhaseView*> ShowRequest::phases() const {
  std::vector<const PhaseView*> shown;
  std::vector<PhaseKind> others;
  for (const PhaseView& phase : chosen.phases()) {
    if (narrowing.shows(phase.kind())) shown.push_back(&phase);
    others.push_back(phase.kind());
  }
  if (shown.empty() && narrowing.phase) {
    throw Error(fmt::format("{}: has no {} phase, only {}", chosen.log().path,
                            name_of(*narrowing.phase), list_of(others)));
  }
  return shown;
}

ChosenGraph choose_graph(const ShowRequest& request) {
  const std::vector<const PhaseView*> phases = request.phases();
  if (!request.narrowing.step) return {phases.back(), nullptr, phases.back()->build().graph};

  for (const PhaseView* phase : phases | ranges::views::reverse) {
    const std::optional<std::size_t> index = phase->find_step(*request.narrowing.step);
    if (!index) continue;
    return {phase, &phase->build().steps[*index], phase->logged_after(*index)};
  }
  refuse_step(*request.narrowing.step, phases);
}

Snapshot shown_in_focus(const PhaseView& phase, const Snapshot& snapshot,
                        const Narrowing& narrowing) {
  Snapshot shown = phase.shown(snapshot);
  if (narrowing.focus.empty()) return shown;
  Snapshot focused;
  std::ranges::copy_if(shown.nodes, std::back_inserter(focused.nodes), [&](const Node& node) {
    return narrowing.shows(phase.run().shared()[node.name]);
  });
  std::ranges::copy_if(shown.edges, std::back_inserter(focused.edges),
                       [&](Edge edge) { return focused.has(edge.from) || focused.has(edge.to); });
  for (const Edge edge : focused.edges) {
    for (const NameId end : {edge.from, edge.to}) {
      if (const Node* node = shown.find(end)) focused.nodes.push_back(*node);
    }
  }
  focused.normalize();
  return focused;
}

}  // namespace tfgd
