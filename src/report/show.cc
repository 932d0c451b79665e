#include "report/show.h"

#include <algorithm>
#include <range/v3/view/reverse.hpp>

#include "base/error.h"
#include "report/wording/graph_text.h"
#include "report/wording/phrases.h"

namespace tfgd::report {

std::vector<const diff::CanonicalPhase*> ShowRequest::phases() const {
  std::vector<const diff::CanonicalPhase*> shown;
  std::vector<model::PhaseKind> others;
  for (const diff::CanonicalPhase& phase : chosen.phases()) {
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
  const std::vector<const diff::CanonicalPhase*> phases = request.phases();
  if (!request.narrowing.step) return {phases.back(), nullptr, phases.back()->build().graph};

  for (const diff::CanonicalPhase* phase : phases | ranges::views::reverse) {
    const std::optional<std::size_t> index = phase->find_step(*request.narrowing.step);
    if (!index) continue;
    const model::Build& build = phase->build();
    const model::Step& step = build.steps[*index];
    if (!step.delta) {
      throw Error(fmt::format("{}: lacks the {} graph after {}: {}", phase->run().log().path,
                              name_of(phase->kind()), step.name, explain(build.steps_gap)));
    }
    return {phase, &step, build.after_step(*index)};
  }
  explain::refuse_step(*request.narrowing.step, phases);
}

model::Graph shown_in_focus(const diff::CanonicalPhase& phase, const model::Graph& logged,
                            const explain::Narrowing& narrowing) {
  model::Graph shown = phase.shown(logged);
  if (narrowing.focus.empty()) return shown;
  model::Graph focused;
  std::ranges::copy_if(
      shown.nodes, std::back_inserter(focused.nodes),
      [&](const model::Node& node) { return narrowing.shows(phase.run().shared()[node.name]); });
  std::ranges::copy_if(shown.edges, std::back_inserter(focused.edges), [&](graph::Edge edge) {
    return focused.has(edge.from) || focused.has(edge.to);
  });
  for (const graph::Edge edge : focused.edges) {
    for (const NameId end : {edge.from, edge.to}) {
      if (const model::Node* node = shown.find(end)) focused.nodes.push_back(*node);
    }
  }
  focused.normalize();
  return focused;
}

}  // namespace tfgd::report
