#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "check/coverage.h"
#include "dialect/spellings.h"
#include "graph/sorting.h"
#include "model/address.h"
#include "report/html/history.h"
#include "report/html/page_data.h"
#include "report/wording/graph_text.h"

namespace tfgd::report {
namespace {

/// Things are many and lifetimes few, so each lifetime is written once.
Json history_data(const History& history, PageNames& names) {
  std::map<Lifetime, std::size_t> indices;
  Json lifetimes = Json::array();
  const auto index_of = [&](const Lifetime& lifetime) {
    const auto [entry, is_new] = indices.try_emplace(lifetime, indices.size());
    if (is_new) lifetimes.push_back(lifetime);
    return entry->second;
  };

  Json vertices = Json::array();
  Json plumbing = Json::array();
  Json edges = Json::array();
  for (const NameId name : graph::by_name(keys_in(history.nodes), names.shared())) {
    const auto& [lifetime, action, resource, types] = history.nodes.at(name);
    vertices.push_back(Json::array({names.id(name), index_of(lifetime), names.id(action),
                                    names.id(resource), names.id(types[0]), names.id(types[1])}));
    if (dialect::is_plumbing(model::parse_address(names.shared()[name])))
      plumbing.push_back(names.id(name));

    std::map<std::size_t, std::vector<NameId>> targets;
    for (auto edge = history.edges.lower_bound({name, 0});
         edge != history.edges.end() && edge->first.from == name; ++edge) {
      targets[index_of(edge->second)].push_back(edge->first.to);
    }
    for (const auto& [index, ends] : targets) {
      Json& row = edges.emplace_back(Json::array({index, names.id(name)}));
      for (const NameId to : graph::by_name(ends, names.shared())) row.push_back(names.id(to));
    }
  }
  return {{"lifetimes", std::move(lifetimes)},
          {"vertices", std::move(vertices)},
          {"plumbing", std::move(plumbing)},
          {"edges", std::move(edges)}};
}

/// A `ChangeLists` of page/data.js.
Json change_lists(const diff::Changes& changes, std::size_t most, PageNames& names) {
  const auto listing = [&](const std::vector<NameId>& nodes,
                           const std::vector<graph::Edge>& edges) {
    Json items = Json::array();
    for (const NameId node : graph::by_name(nodes, names.shared())) {
      if (items.size() < most) items.push_back(Json::array({names.id(node)}));
    }
    for (const auto [from, to] : graph::by_name(edges, names.shared())) {
      if (items.size() < most) items.push_back(Json::array({names.id(from), names.id(to)}));
    }
    return Json{{"total", nodes.size() + edges.size()}, {"items", std::move(items)}};
  };
  return {{"removed", listing(changes.removed_nodes, changes.removed_edges)},
          {"added", listing(changes.added_nodes, changes.added_edges)}};
}

Json ordering_data(const diff::OrderingDiff& ordering, std::size_t most, PageNames& names) {
  const auto pairs = [&](const graph::NearestPairs& all) {
    return all.count() <= most ? all.every_pair() : all.nearest;
  };
  Json data = change_lists(
      {.added_edges = pairs(ordering.added), .removed_edges = pairs(ordering.lost)}, most, names);
  data["removed"]["total"] = ordering.lost.count();
  data["added"]["total"] = ordering.added.count();
  return data;
}

/// The page shows each pipeline in its own order, so a moved step gets a row at either place.
std::vector<diff::StepRow> with_moves_apart(std::vector<diff::StepRow> rows) {
  std::vector<diff::StepRow> origins;
  for (diff::StepRow& row : rows) {
    if (row.change != diff::StepChange::moved) continue;
    origins.push_back({.change = diff::StepChange::moved,
                       .old_index = row.old_index,
                       .only_old = std::exchange(row.only_old, {})});
    row.old_index.reset();
  }
  for (diff::StepRow& origin : origins) {
    const auto later = std::ranges::find_if(
        rows, [&](const diff::StepRow& row) { return row.old_index > origin.old_index; });
    rows.insert(later, std::move(origin));
  }
  return rows;
}

/// Pipelines that could not be aligned stand side by side as they are.
std::vector<diff::StepRow> unaligned_rows(const PhasePair& phase) {
  std::vector<diff::StepRow> rows;
  for (std::size_t side = 0; side < phase.sides.size(); ++side) {
    if (phase.sides.at(side) == nullptr) continue;
    const std::size_t count = phase.sides.at(side)->build().steps.size();
    rows.resize(std::max(rows.size(), count));
    for (std::size_t index = 0; index < count; ++index)
      (side == 0 ? rows[index].old_index : rows[index].new_index) = index;
  }
  return rows;
}

Json rows_data(const PhasePair& phase, std::size_t most, PageNames& names) {
  const bool is_aligned = phase.diff != nullptr && !phase.diff->steps.empty();
  const auto index = [](std::optional<std::size_t> step) { return step ? Json(*step) : Json(); };
  Json rows = Json::array();
  for (const diff::StepRow& row :
       is_aligned ? with_moves_apart(phase.diff->steps) : unaligned_rows(phase)) {
    rows.push_back({{"change", name_of(row.change)},
                    {"steps", Json::array({index(row.old_index), index(row.new_index)})},
                    {"unmatched", Json::array({change_lists(row.only_old, most, names),
                                               change_lists(row.only_new, most, names)})},
                    {"ordersActions", row.orders_actions}});
  }
  return rows;
}

Json evals_data(const diff::EvalDiff& evals, PageNames& names) {
  Json data{
      {"commonOnly", evals.common_only}, {"sequences", Json::array()}, {"counts", Json::array()}};
  for (const diff::SequenceDiff& sequence : evals.sequences) {
    Json vertices = Json::array();
    for (const NameId vertex : graph::by_name(sequence.vertices, names.shared()))
      vertices.push_back(names.id(vertex));
    Json rows = Json::array();
    for (const auto& [before, after] : sequence.rows) rows.push_back(Json::array({before, after}));
    data["sequences"].push_back({{"vertices", std::move(vertices)}, {"rows", std::move(rows)}});
  }
  for (const diff::CountDiff& count : evals.counts)
    data["counts"].push_back(Json::array({count.action, count.old_count, count.new_count}));
  return data;
}

Json retyped_data(const std::vector<diff::TypeChange>& retyped, PageNames& names) {
  Json items = Json::array();
  for (const auto& [node, before, after] : retyped)
    items.push_back(Json::array({names.id(node), names.id(before), names.id(after)}));
  return items;
}

std::string_view explain_uncompared(check::Uncompared why) {
  switch (why) {
    case check::Uncompared::partial_graph:
      return "a log has only part of the graph";
    case check::Uncompared::no_shared_action:
      return "the two graphs have no resource in common";
    case check::Uncompared::no_shared_ordering:
      return "none of the resources that change in both runs waits for another";
  }
  return "";
}

/// By layer, why it was not compared.
Json gaps_data(const PhasePair& phase) {
  Json gaps = Json::object();
  const auto gap = [&](diff::Layer layer) -> Json& { return gaps[std::string(name_of(layer))]; };
  if (phase.diff == nullptr) {
    const std::string_view side = phase.sides[0] == nullptr ? "new" : "old";
    for (const diff::Layer layer : diff::kLayers)
      gap(layer) = fmt::format("only the {} run has this phase", side);
    return gaps;
  }
  if (const auto why = check::why_uncompared(*phase.diff)) {
    gap(diff::Layer::ordering) = explain_uncompared(*why);
  } else if (phase.diff->ordering.actions.empty()) {
    gap(diff::Layer::ordering) = explain_uncompared(check::Uncompared::no_shared_action);
  }
  for (const diff::NotComparable& lacked : phase.diff->not_comparable)
    gap(lacked.layer) = explain(lacked);
  return gaps;
}

}  // namespace

Json phase_data(const PhasePair& phase, const check::Result& result, std::size_t most_listed,
                PageNames& names) {
  const diff::PhaseDiff none;
  const diff::PhaseDiff& diff = phase.diff == nullptr ? none : *phase.diff;
  Json data = history_data(history_of(phase), names);
  data["name"] = name_of(phase.kind());
  data["notCompared"] = gaps_data(phase);
  const auto side = [&](const diff::CanonicalPhase* own, const diff::CanonicalRun* other) {
    return own == nullptr ? Json() : side_data(*own, other == nullptr ? own->run() : *other, names);
  };
  data["sides"] =
      Json::array({side(phase.sides[0], result.new_run), side(phase.sides[1], result.old_run)});
  data["rows"] = rows_data(phase, most_listed, names);
  data["ordering"] = ordering_data(diff.ordering, most_listed, names);
  data["coverage"] = {{"compared", diff.ordering.compared},
                      {"uncompared", diff.ordering.uncompared}};
  data["retyped"] = retyped_data(diff.retyped, names);
  data["evals"] = evals_data(diff.evals, names);
  return data;
}

}  // namespace tfgd::report
