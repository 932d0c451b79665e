#include "rules/scene.h"

#include <algorithm>
#include <set>

#include "graph/sorted.h"
#include "model/address.h"
#include "model/sorting.h"

namespace tfgd {

Scene::Scene(const PhaseView& phase, std::optional<std::size_t> step)
    : Scene(phase, step ? phase.build().after_step(*step) : phase.build().graph) {}

Scene::Scene(const PhaseView& phase, const Snapshot& snapshot)
    : phase_(phase),
      graph_(phase.graph_of(snapshot)),
      selector_(phase, snapshot),
      reachability_(graph_),
      search_(graph_) {}

std::vector<std::string> Scene::nearest_actions(const Group& from) {
  std::vector<NameId> actions;
  std::set<Vertex> seen(from.begin(), from.end());
  for (Group open = from; !open.empty();) {
    const Vertex vertex = open.back();
    open.pop_back();
    for (const Vertex next : graph_.successors(vertex)) {
      if (!seen.insert(next).second) continue;
      const NameId action = phase_.names_of(next).action;
      if (action == kNoName) {
        open.push_back(next);
      } else {
        actions.push_back(action);
      }
    }
  }
  return texts(as_set(std::move(actions)), phase_.run().shared());
}

void Inventory::take_stock(const PhaseView& phase) {
  const auto add = [&](Vertex vertex) {
    const VertexNames& names = phase.names_of(vertex);
    vertices_.push_back(run_.shared()[names.canonical]);
    if (names.resource == kNoName) return;
    resources_.push_back(run_.shared()[names.resource]);
    instances_.push_back(parse_address(vertices_.back()).base);
  };
  for (const Node& node : phase.build().graph.nodes) add(node.name);
  for (const Step& step : phase.build().steps) {
    if (!step.delta) continue;
    for (const Node& node : step.delta->added.nodes) add(node.name);
  }
  if (!phase.phase().walk) return;
  for (const Visit& visit : phase.phase().walk->visits) add(visit.vertex);
}

const std::vector<std::string_view>& Inventory::names_like(const Glob& glob) {
  if (vertices_.empty()) {
    for (const PhaseView& phase : run_.phases()) take_stock(phase);
    for (auto* names : {&resources_, &instances_, &vertices_}) make_set(*names);
  }
  if (!glob.names_actions()) return vertices_;
  return glob.has_keys() ? instances_ : resources_;
}

bool Inventory::has(const Glob& glob) {
  const Glob object = glob.names_actions() ? glob.object() : glob;
  return std::ranges::any_of(names_like(glob),
                             [&](std::string_view name) { return object.match(name).has_value(); });
}

std::vector<Glob::Captures> Inventory::find(const Glob& glob) {
  const Glob object = glob.names_actions() ? glob.object() : glob;
  std::vector<Glob::Captures> found;
  for (const std::string_view name : names_like(glob)) {
    if (auto captures = object.match(name)) found.push_back(*std::move(captures));
  }
  return found;
}

std::string_view Inventory::nearest_to(const Glob& glob) {
  return nearest_name(glob.names_actions() ? glob.object().text() : glob.text(), names_like(glob));
}

}  // namespace tfgd
