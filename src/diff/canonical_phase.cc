#include "diff/canonical_phase.h"

#include <fmt/core.h>

#include <algorithm>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "dialect/node_types.h"
#include "dialect/renames.h"
#include "dialect/step_roles.h"
#include "diff/canonical_run.h"
#include "graph/paths.h"
#include "model/glob.h"

namespace tfgd::diff {
namespace {

/// Counts the logged nodes or edges behind each shown one: that comes with the first of them, and
/// goes with the last.
template <typename Item>
class Tally {
 public:
  /// `is_merged` is false for an item that only one logged item can be shown as.
  void change(Item item, bool is_added, bool is_merged) {
    if (is_merged) {
      const auto others = is_added ? counts_[item]++ : --counts_[item];
      if (others != 0) return;
    }
    (is_added ? added_ : removed_).push_back(item);
  }

  void take(std::vector<Item>& added, std::vector<Item>& removed) {
    make_set(added_);
    make_set(removed_);
    added = set_minus(added_, removed_);
    removed = set_minus(removed_, added_);
    added_.clear();
    removed_.clear();
  }

 private:
  std::map<Item, int> counts_;
  std::vector<Item> added_;
  std::vector<Item> removed_;
};

}  // namespace

CanonicalPhase::CanonicalPhase(const CanonicalRun& run, const model::Phase& phase)
    : run_(&run), phase_(&phase) {
  // Up to 1.9 only its type tells that a vertex of a destroy plan is a destruction.
  const auto note_destroy_planners = [&](const model::Graph& logged_graph) {
    for (const model::Node& node : logged_graph.nodes) {
      if (node.type != kNoName && dialect::types::plans_destruction(run.log().names[node.type])) {
        destroy_planners_.push_back(node.name);
      }
    }
  };
  if (phase.kind == model::PhaseKind::plan_destroy) {
    note_destroy_planners(build().graph);
    for (const model::Step& step : build().steps) {
      if (step.delta) note_destroy_planners(step.delta->added);
    }
    make_set(destroy_planners_);
  }
  graph_ = graph_of(build().graph);
  actions_ = group_by(&VertexNames::action, build().graph);
  if (std::ranges::any_of(build().graph.nodes, [&](const model::Node& node) {
        return names_of(node.name).compared != names_of(node.name).action;
      })) {
    compared_actions_ = group_by(&VertexNames::compared, build().graph);
  }
  if (model::is_applying(phase.kind)) return;
  // Here one vertex stands for all instances, also for those that have since been split off.
  for (const auto [resource, heir] : run.heirs()) {
    if (const auto group = actions_.find(resource); group != actions_.end())
      actions_.try_emplace(heir, group->second);
  }
}

const VertexNames& CanonicalPhase::names_of(graph::Vertex vertex) const {
  using Context = CanonicalRun::Context;
  if (set_has(destroy_planners_, vertex)) return run_->names_of(vertex, Context::planned_destroy);
  if (kind() == model::PhaseKind::validate) return run_->names_of(vertex, Context::all_instances);
  return run_->names_of(vertex, model::is_applying(kind()) ? Context::applying : Context::other);
}

std::string_view CanonicalPhase::text_of(graph::Vertex vertex) const {
  return run_->shared()[names_of(vertex).shown];
}

graph::Digraph CanonicalPhase::graph_of(const model::Graph& logged_graph) const {
  return {run_->log().names.size(), logged_graph.edges};
}

Groups CanonicalPhase::group_by(NameId VertexNames::*key, const model::Graph& logged_graph) const {
  Groups groups;
  for (const model::Node& node : logged_graph.nodes) {
    const NameId name = names_of(node.name).*key;
    if (name != kNoName) groups.try_emplace(groups.end(), name)->second.push_back(node.name);
  }
  return groups;
}

std::vector<graph::Edge> CanonicalPhase::ordering(const model::Graph& logged_graph) const {
  const Groups actions = group_by(&VertexNames::action, logged_graph);
  const auto names = actions | ranges::views::keys | ranges::to_vector;
  const auto groups = actions | ranges::views::values | ranges::to_vector;
  graph::NearestPairs pairs = graph::reduce_ordering({graph_of(logged_graph), groups});
  require_all_pairs(pairs);
  for (graph::Edge& pair : pairs.nearest) pair = {names[pair.from], names[pair.to]};
  return std::move(pairs.nearest);
}

model::Graph CanonicalPhase::shown(const model::Graph& logged_graph) const {
  model::Graph result;
  for (const model::Node& node : logged_graph.nodes) {
    result.nodes.push_back({names_of(node.name).shown, run_->share(node.type)});
  }
  for (const graph::Edge edge : logged_graph.edges) {
    const graph::Edge renamed{names_of(edge.from).shown, names_of(edge.to).shown};
    if (renamed.from != renamed.to || edge.from == edge.to) result.edges.push_back(renamed);
  }
  result.normalize();
  return result;
}

std::vector<Changes> CanonicalPhase::step_changes() const {
  std::vector<graph::Edge> spellings;  // From shown name to logged vertex.
  for (const model::Step& step : build().steps) {
    if (!step.delta) continue;
    for (const model::Node& node : step.delta->added.nodes) {
      spellings.push_back({names_of(node.name).shown, node.name});
    }
  }
  make_set(spellings);
  std::vector<bool> merged(run_->shared().size());
  for (std::size_t at = 1; at < spellings.size(); ++at) {
    if (spellings[at].from == spellings[at - 1].from) merged[spellings[at].from] = true;
  }
  const auto is_merged = [&](NameId name) { return name < merged.size() && merged[name]; };

  Tally<NameId> nodes;
  Tally<graph::Edge> edges;
  const auto count = [&](const model::Graph& part, bool is_added) {
    for (const model::Node& node : part.nodes) {
      const NameId name = names_of(node.name).shown;
      nodes.change(name, is_added, is_merged(name));
    }
    for (const graph::Edge logged : part.edges) {
      const graph::Edge edge{names_of(logged.from).shown, names_of(logged.to).shown};
      if (edge.from == edge.to && logged.from != logged.to) continue;
      edges.change(edge, is_added, is_merged(edge.from) || is_merged(edge.to));
    }
  };
  std::vector<Changes> all;
  for (const model::Step& step : build().steps) {
    Changes& changes = all.emplace_back();
    if (!step.delta) continue;
    count(step.delta->added, true);
    count(step.delta->removed, false);
    nodes.take(changes.added_nodes, changes.removed_nodes);
    edges.take(changes.added_edges, changes.removed_edges);
  }
  return all;
}

std::optional<std::size_t> CanonicalPhase::find_step(std::string_view name) const {
  const std::vector<model::Step>& steps = build().steps;
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (steps[index].name == name) return index;
  }
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (is_step_named(steps[index].name, name)) return index;
  }
  return std::nullopt;
}

std::optional<std::vector<graph::Edge>> CanonicalPhase::references() const {
  if (build().references.empty()) {
    const std::optional<std::size_t> step = find_step(dialect::steps::kReference);
    // After a step without a graph, a delta holds the work of both.
    if (!step || *step == 0 || !build().steps[*step].delta || !build().steps[*step - 1].delta) {
      return std::nullopt;
    }
    return build().steps[*step].delta->added.edges;
  }
  std::vector<graph::Edge> edges;
  for (const auto& [from, references] : build().references) {
    for (const graph::Vertex to : references.vertices) edges.push_back({from, to});
  }
  return edges;
}

std::vector<graph::Vertex> CanonicalPhase::in_main_graph(graph::Vertex vertex) const {
  if (build().graph.has(vertex)) return {vertex};
  // A subgraph's vertex has the address of the one that expanded it, apart from keys.
  const auto address_of = [&](graph::Vertex any) {
    return model::without_keys(run_->address(names_of(any).canonical).base);
  };
  const std::string address = address_of(vertex);
  std::vector<graph::Vertex> owners;
  for (const model::Node& node : build().graph.nodes) {
    if (names_of(node.name).resource != names_of(vertex).resource) continue;
    if (address_of(node.name) == address) owners.push_back(node.name);
  }
  return owners;
}

std::vector<graph::Vertex> CanonicalPhase::skipped_by(const model::Failure& failure) const {
  if (!phase_->walk || phase_->walk->skipped.empty()) return {};
  std::vector<graph::Vertex> failed;
  for (const graph::Vertex suspect : failure.suspects) {
    std::ranges::copy(in_main_graph(suspect), std::back_inserter(failed));
  }
  if (!dependents_) dependents_ = graph_.reversed();
  return set_both(as_set(graph::Search(*dependents_).reachable(failed)), phase_->walk->skipped);
}

bool is_step_named(std::string_view step, std::string_view wanted) {
  wanted = dialect::without_package(wanted);
  const std::string in_full = std::string(wanted) + "Transformer";
  return dialect::canonical_step(step) == dialect::canonical_step(wanted) ||
         dialect::canonical_step(step) == dialect::canonical_step(in_full);
}

std::string_view nearest_step(std::string_view wanted, const std::vector<std::string_view>& steps) {
  consume_end(wanted, "Transformer");
  return model::nearest_name(std::string(wanted) + "Transformer", steps);
}

void require_all_pairs(const graph::NearestPairs& pairs) {
  if (pairs.truncated) {
    throw Error(fmt::format("there are more nearest orderings to list than the limit of {}",
                            graph::kMostNearestPairs));
  }
}

}  // namespace tfgd::diff
