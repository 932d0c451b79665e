#include "diff/ordering_diff.h"

#include <map>
#include <memory>
#include <utility>
#include "base/sorted.h"
#include "graph/paths.h"

namespace tfgd::diff {
namespace {

std::vector<graph::Edge> turned_round(std::vector<graph::Edge> pairs) {
  for (graph::Edge& pair : pairs) pair = pair.reversed();
  return as_set(std::move(pairs));
}

/// The pairs that hold in one graph and not in the other.
std::vector<graph::Edge> holding_only(graph::GroupedGraph one, graph::GroupedGraph other,
                                      const std::vector<graph::Edge>& pairs) {
  const std::vector<graph::Edge> held = graph::holding(one, pairs);
  return set_minus(held, graph::holding(other, held));
}

std::uint64_t count_uncompared(const graph::Digraph& graph, const Groups& actions,
                               const std::vector<NameId>& common,
                               std::vector<graph::Group> groups) {
  for (const auto& [name, vertices] : actions) {
    if (!set_has(common, name)) groups.push_back(vertices);
  }
  return graph::count_orderings_of({graph, groups}, common.size());
}

}  // namespace

Groups existing_actions(const CanonicalPhase& phase, const CanonicalRun& other) {
  Groups actions = phase.compared_actions();
  std::erase_if(actions, [&](const auto& entry) {
    const NameId resource = phase.names_of(entry.second.front()).resource;
    return !exists(phase.run().existence(resource), other.existence(resource));
  });
  return actions;
}

SharedGroups::SharedGroups(const Groups& old_side, const Groups& new_side) {
  for (const auto& [name, vertices] : old_side) {
    const auto other = new_side.find(name);
    if (other == new_side.end()) continue;
    names.push_back(name);
    old_groups.push_back(vertices);
    new_groups.push_back(other->second);
  }
}

void SharedGroups::name_ends(std::vector<graph::Edge>& pairs) const {
  for (graph::Edge& pair : pairs) pair = {names[pair.from], names[pair.to]};
}

void SharedGroups::name_ends(graph::NearestPairs& pairs) const {
  name_ends(pairs.nearest);
  std::map<graph::Targets, graph::Targets> named;
  for (const auto& [pair, targets] : std::exchange(pairs.sets, {})) {
    graph::Targets& shared = named[targets];
    if (!shared) {
      std::vector<NameId> list = *targets;
      for (NameId& target : list) target = names[target];
      shared = std::make_shared<const std::vector<NameId>>(std::move(list));
    }
    pairs.sets.emplace(graph::Edge{names[pair.from], names[pair.to]}, shared);
  }
}

OrderingDiff diff_ordering(const graph::Digraph& old_graph, const Groups& old_actions,
                           const graph::Digraph& new_graph, const Groups& new_actions,
                           graph::Listing listing) {
  const SharedGroups common(old_actions, new_actions);
  const graph::GroupedGraph before{old_graph, common.old_groups};
  const graph::GroupedGraph after{new_graph, common.new_groups};
  auto [lost, added, held_before] = graph::compare_orderings(before, after, listing);
  require_all_pairs(lost);
  require_all_pairs(added);

  std::vector<graph::Edge> reversed =
      set_either(turned_round(holding_only(after, before, turned_round(lost.nearest))),
                 holding_only(before, after, turned_round(added.nearest)));
  OrderingDiff diff{std::move(lost), std::move(added), std::move(reversed)};
  diff.compared = held_before + diff.added.count() + diff.added.implied;
  diff.actions = common.names;
  common.name_ends(diff.lost);
  common.name_ends(diff.added);
  common.name_ends(diff.reversed);
  if (old_actions.size() > common.names.size()) {
    diff.uncompared += count_uncompared(old_graph, old_actions, common.names, common.old_groups);
  }
  if (new_actions.size() > common.names.size()) {
    diff.uncompared += count_uncompared(new_graph, new_actions, common.names, common.new_groups);
  }
  return diff;
}

void forgive_splits(const CanonicalPhase& old_phase, const CanonicalPhase& new_phase,
                    OrderingDiff& diff) {
  const std::vector<graph::Edge>& heirs = old_phase.run().heirs();
  if (heirs.empty() || model::is_applying(old_phase.kind())) return;
  std::map<NameId, NameId> origin_of;
  for (const auto [resource, heir] : heirs) origin_of[resource] = origin_of[heir] = resource;

  graph::Search search(new_phase.graph());
  std::erase_if(diff.lost.nearest, [&](graph::Edge pair) {
    const auto origin = origin_of.find(pair.to);
    if (origin == origin_of.end() || set_has(diff.reversed, pair)) return false;
    const auto is_part = [&](graph::Vertex vertex) {
      const auto other = origin_of.find(new_phase.names_of(vertex).action);
      return other != origin_of.end() && other->second == origin->second;
    };
    return !search.shortest_path(new_phase.actions().at(pair.from), is_part).empty();
  });
}

}  // namespace tfgd::diff
