#include "report/html/history.h"

#include "base/sorted.h"

namespace tfgd::report {
namespace {

void set_presence(Lifetime& lifetime, std::size_t side, std::size_t step, bool is_present) {
  std::vector<std::size_t>& flips = lifetime.at(side);
  if ((flips.size() % 2 == 1) != is_present) flips.push_back(step);
}

void add_vertices(History& history, const diff::CanonicalPhase& phase, std::size_t side,
                  const model::Graph& logged) {
  for (const model::Node& node : logged.nodes) {
    const diff::VertexNames& names = phase.names_of(node.name);
    History::Entry& entry = history.nodes[names.shown];
    if (names.action != kNoName) entry.action = names.action;
    if (names.resource != kNoName) entry.resource = names.resource;
    if (node.type != kNoName) entry.types.at(side) = phase.run().share(node.type);
  }
}

void add_steps(History& history, const diff::CanonicalPhase& phase, std::size_t side) {
  for (const model::Step& step : phase.build().steps) {
    if (step.delta) add_vertices(history, phase, side, step.delta->added);
  }
  const std::vector<diff::Changes> steps = phase.step_changes();
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const auto record = [&](const auto& nodes, const auto& edges, bool is_present) {
      for (const NameId name : nodes)
        set_presence(history.nodes[name].lifetime, side, step, is_present);
      for (const graph::Edge edge : edges)
        set_presence(history.edges[edge], side, step, is_present);
    };
    record(steps[step].added_nodes, steps[step].added_edges, true);
    record(steps[step].removed_nodes, steps[step].removed_edges, false);
  }
}

void add_finished_graph(History& history, const diff::CanonicalPhase& phase, std::size_t side) {
  add_vertices(history, phase, side, phase.build().graph);
  const model::Graph graph = phase.shown(phase.build().graph);
  const std::size_t end = phase.build().steps.size();
  for (const graph::Edge edge : graph.edges) history.edges.try_emplace(edge);
  for (auto& [name, entry] : history.nodes)
    set_presence(entry.lifetime, side, end, graph.has(name));
  for (auto& [edge, lifetime] : history.edges)
    set_presence(lifetime, side, end, set_has(graph.edges, edge));
}

}  // namespace

History history_of(const PhasePair& phase) {
  History history;
  for (std::size_t side = 0; side < phase.sides.size(); ++side) {
    const diff::CanonicalPhase* view = phase.sides.at(side);
    if (view == nullptr) continue;
    if (view->build().steps_gap == model::Gap::none) add_steps(history, *view, side);
    add_finished_graph(history, *view, side);
  }
  std::erase_if(history.edges, [&](const auto& item) {
    return !history.nodes.contains(item.first.from) || !history.nodes.contains(item.first.to);
  });
  return history;
}

}  // namespace tfgd::report
