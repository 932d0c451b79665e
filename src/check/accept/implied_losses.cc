#include "check/accept/implied_losses.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "check/accept/implied_pairs.h"
#include "dialect/step_roles.h"
#include "diff/build_history.h"
#include "diff/ordering_diff.h"

namespace tfgd::check {
namespace {

using Pairs = std::vector<graph::Edge>;

std::map<NameId, std::vector<NameId>> targets_by_source(const Pairs& pairs) {
  std::map<NameId, std::vector<NameId>> targets;
  for (const auto [from, to] : pairs) targets[from].push_back(to);
  return targets;
}

/// None if the log lacks the steps. A later step may have removed a vertex, with its edges.
std::optional<Pairs> unreduced_edges(const model::Build& build) {
  if (build.steps_gap != model::Gap::none) return std::nullopt;
  Pairs edges = build.graph.edges;
  for (const model::Step& step : build.steps) {
    if (step.name != dialect::steps::kReduction || !step.delta) continue;
    std::ranges::copy_if(
        step.delta->removed.edges, std::back_inserter(edges),
        [&](graph::Edge edge) { return build.graph.has(edge.from) && build.graph.has(edge.to); });
  }
  return as_set(std::move(edges));
}

class LossFinder {
 public:
  explicit LossFinder(const diff::PhaseDiff& phase)
      : old_(*phase.old_phase),
        new_(*phase.new_phase),
        reported_(phase.ordering.lost),
        shared_(diff::existing_actions(old_, new_.run()),
                diff::existing_actions(new_, old_.run())) {
    for (const model::Node& node : old_.build().graph.nodes) {
      const diff::VertexNames& names = old_.names_of(node.name);
      if (old_.run().address(names.canonical).role == model::Role::expand)
        preparers_[names.resource].push_back(node.name);
    }
  }

  /// The nearest losses that remain when the accepted ones are cut out of the unreduced graph.
  std::vector<UncoveredLoss> independent_of(const Pairs& accepted, const Pairs& nearest,
                                            Pairs edges) {
    // A distant loss was accepted for its own path, not for those through the nearer ones.
    for (const Pairs& pairs : {set_both(accepted, nearest), set_minus(accepted, nearest)}) {
      edges = set_minus(edges, dropped_among(edges_on_paths(pairs, edges)));
    }
    const graph::Digraph cut(old_.graph().size(), edges);
    const graph::NearestPairs lost =
        graph::compare_orderings({cut, shared_.old_groups}, after(), graph::Listing::sets).lost;
    diff::require_all_pairs(lost);
    graph::NearestPairs unreported{lost.every_pair()};
    std::erase_if(unreported.nearest, [&](graph::Edge pair) {
      return reported_.has({shared_.names[pair.from], shared_.names[pair.to]});
    });
    unreported.truncated = unreported.nearest.size() > graph::kMostNearestPairs;
    diff::require_all_pairs(unreported);

    std::vector<UncoveredLoss> losses;
    graph::Search search(cut);
    for (const auto [from, to] : graph::holding(before(), unreported.nearest)) {
      const graph::Edge pair{shared_.names[from], shared_.names[to]};
      if (set_has(accepted, pair)) continue;
      losses.push_back(
          {pair, search.shortest_path(shared_.old_groups[from], shared_.old_groups[to])});
    }
    return losses;
  }

  [[nodiscard]] std::vector<UncoveredLoss> all() const {
    graph::NearestPairs lost = graph::pairs_only_in(before(), after());
    diff::require_all_pairs(lost);
    shared_.name_ends(lost.nearest);
    return mapped(lost.nearest, [](graph::Edge pair) { return UncoveredLoss{pair}; });
  }

  /// In the old graph.
  [[nodiscard]] ImpliedPairs implied_by(const Pairs& pairs) const {
    return {old_.graph(), pairs, [this](NameId action) { return vertices_of({action}); }};
  }

 private:
  [[nodiscard]] graph::GroupedGraph before() const { return {old_.graph(), shared_.old_groups}; }
  [[nodiscard]] graph::GroupedGraph after() const { return {new_.graph(), shared_.new_groups}; }

  /// A resource is one with its `(prepare)` vertex, which has the same references.
  [[nodiscard]] graph::Group vertices_of(const std::vector<NameId>& actions) const {
    graph::Group vertices;
    for (const NameId action : actions) {
      std::ranges::copy(old_.compared_actions().at(action), std::back_inserter(vertices));
      if (const auto preparers = preparers_.find(action); preparers != preparers_.end())
        std::ranges::copy(preparers->second, std::back_inserter(vertices));
    }
    return vertices;
  }

  [[nodiscard]] Pairs edges_on_paths(const Pairs& pairs, const Pairs& edges) const {
    const graph::Digraph forward(old_.graph().size(), edges);
    const graph::Digraph backward = forward.reversed();
    graph::Search down(forward);
    graph::Search up(backward);
    Pairs found;
    for (const auto& [from, targets] : targets_by_source(pairs)) {
      const graph::Group between =
          set_both(down.closure_of(vertices_of({from})), up.closure_of(vertices_of(targets)));
      Pairs own;
      for (const graph::Vertex vertex : between) {
        for (const graph::Vertex next : forward.successors(vertex)) {
          if (set_has(between, next)) own.push_back({vertex, next});
        }
      }
      found = set_either(found, as_set(std::move(own)));
    }
    return found;
  }

  /// The edges that the new graph cannot follow. Those out of a vertex that it lacks are spared:
  /// whatever waited for that vertex has dropped an edge of its own.
  [[nodiscard]] Pairs dropped_among(const Pairs& edges) const {
    diff::BuildHistory history(new_);
    std::vector<graph::Group> counterparts(old_.graph().size());
    for (const graph::Edge edge : edges) {
      for (const graph::Vertex end : {edge.from, edge.to}) {
        const graph::Group* group = history.counterpart(old_.names_of(end));
        if (group != nullptr) counterparts[end] = *group;
      }
    }
    Pairs dropped = set_minus(edges, graph::holding({new_.graph(), counterparts}, edges));
    std::erase_if(dropped, [&](graph::Edge edge) {
      return counterparts[edge.from].empty() || counterparts[edge.from] == counterparts[edge.to];
    });
    return dropped;
  }

  const diff::CanonicalPhase& old_;
  const diff::CanonicalPhase& new_;
  const graph::NearestPairs& reported_;
  diff::SharedGroups shared_;
  diff::Groups preparers_;  ///< By resource.
};

}  // namespace

std::vector<UncoveredLoss> uncovered_losses(const diff::PhaseDiff& phase, const Pairs& accepted) {
  if (accepted.empty() || phase.ordering.lost.implied == 0) return {};
  LossFinder finder(phase);
  const std::optional<Pairs> unreduced = unreduced_edges(phase.old_phase->build());
  std::vector<UncoveredLoss> losses =
      unreduced ? finder.independent_of(accepted, phase.ordering.lost.nearest, *unreduced)
                : finder.all();
  ImpliedPairs behind_accepted = finder.implied_by(accepted);
  std::erase_if(losses, [&](const UncoveredLoss& loss) {
    return phase.ordering.lost.has(loss.pair) || !behind_accepted.has(loss.pair);
  });
  return losses;
}

}  // namespace tfgd::check
