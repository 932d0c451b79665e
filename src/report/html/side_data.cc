#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "dialect/step_roles.h"
#include "diff/eval_diff.h"
#include "report/html/page_data.h"
#include "report/wording/graph_text.h"

namespace tfgd::report {
namespace {

/// The page works orderings out from this, since a list of them can be quadratic.
Json finished_data(const diff::CanonicalPhase& phase, const diff::CanonicalRun& other,
                   PageNames& names) {
  std::map<graph::Vertex, std::size_t> indices;
  Json shown = Json::array();
  const auto index_of = [&](graph::Vertex vertex) {
    const auto [entry, is_new] = indices.try_emplace(vertex, indices.size());
    if (is_new) shown.push_back(names.id(phase.names_of(vertex).shown));
    return entry->second;
  };

  Json edges = Json::array();
  for (const model::Node& node : phase.build().graph.nodes) {
    Json row = Json::array({index_of(node.name)});
    for (const graph::Vertex to : phase.graph().successors(node.name)) row.push_back(index_of(to));
    if (row.size() > 1) edges.push_back(std::move(row));
  }
  Json actions = Json::array();
  for (const auto& [action, vertices] : phase.actions()) {
    if (!diff::exists(phase.run().existence(action), other.existence(action))) continue;
    Json& row = actions.emplace_back(Json::array({names.id(action)}));
    for (const graph::Vertex vertex : vertices) row.push_back(index_of(vertex));
  }
  return {
      {"names", std::move(shown)}, {"edges", std::move(edges)}, {"actions", std::move(actions)}};
}

Json walk_data(const diff::CanonicalPhase& phase, PageNames& names) {
  const std::string_view gap = explain_lack(diff::Layer::evals, phase.phase());
  Json data{{"gap", gap}, {"sequences", Json::array()}, {"visits", Json::array()}};
  if (!gap.empty()) return data;

  // Thousands of vertices have a handful of sequences between them.
  std::map<std::vector<NameId>, std::size_t> indices;
  const auto index_of = [&](const std::vector<NameId>& sequence) {
    const auto [entry, is_new] = indices.try_emplace(sequence, indices.size());
    if (is_new) {
      Json& evals = data["sequences"].emplace_back(Json::array());
      for (const NameId eval : sequence) evals.push_back(names.id(phase.run().share(eval)));
    }
    return Json(entry->second);
  };

  const model::Walk& walk = *phase.phase().walk;
  std::map<NameId, NameId> resources;
  for (const model::Visit& visit : walk.visits) {
    const diff::VertexNames& vertex = phase.names_of(visit.vertex);
    resources.emplace(vertex.shown, vertex.resource);
  }
  const auto certain = diff::certain_sequences(phase, walk);
  for (const auto& [vertex, resource] : resources) {
    const auto sequence = certain.find(vertex);
    const Json index = sequence == certain.end() ? Json(-1) : index_of(*sequence->second);
    data["visits"].push_back(Json::array({names.id(vertex), names.id(resource), index}));
  }
  return data;
}

}  // namespace

Json side_data(const diff::CanonicalPhase& phase, const diff::CanonicalRun& other,
               PageNames& names) {
  Json steps = Json::array();
  for (const model::Step& step : phase.build().steps)
    steps.push_back({{"name", step.name}, {"line", step.line}});
  const std::optional<std::size_t> reduction = phase.find_step(dialect::steps::kReduction);
  return {{"graphGap", explain_lack(diff::Layer::ordering, phase.phase())},
          {"verticesGap", explain_lack(diff::Layer::graph, phase.phase())},
          {"stepsGap", explain_lack(diff::Layer::steps, phase.phase())},
          {"steps", std::move(steps)},
          {"reduction", reduction ? Json(*reduction) : Json()},
          {"finished", finished_data(phase, other, names)},
          {"walk", walk_data(phase, names)}};
}

}  // namespace tfgd::report
