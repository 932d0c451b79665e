#include "diff/instance_diff.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "diff/ordering_diff.h"
#include "graph/sorting.h"

namespace tfgd::diff {
namespace {

/// Whether two module paths, with their keys, part at different keys of one call.
bool are_sibling_instances(std::string_view one, std::string_view other) {
  const auto fork = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  for (std::size_t open = one.find('['); open < fork; open = one.find('[', open)) {
    open = model::key_end(one, open);
    if (fork < open) return true;
  }
  return false;
}

class InstanceLosses {
 public:
  InstanceLosses(const CanonicalPhase& old_phase, const SharedGroups& instances)
      : run_(old_phase.run()), instances_(instances) {
    for (const graph::Group& vertices : instances.old_groups) {
      actions_.push_back(old_phase.names_of(vertices[0]).action);
    }
  }

  void add(graph::Vertex source, std::span<const graph::Vertex> targets, bool is_shared) {
    const NameId waiter = instances_.names[source];
    // Thousands of sources have the same targets, which are then sorted out once.
    const auto key = std::tuple(targets.data(), actions_[source], run_.address(waiter).module);
    if (!is_shared || !shares_.contains(key)) shares_[key] = share_out(source, targets);
    for (const auto& [action, share] : shares_[key]) {
      Loss& loss = losses_[{actions_[source], action}];
      loss.ordering.waiters.push_back(waiter);
      const graph::Edge pair{waiter, share.first};
      const bool is_first = loss.ordering.pairs == 0;
      loss.ordering.example =
          is_first ? pair : graph::first_by_name({loss.ordering.example, pair}, run_.shared());
      loss.ordering.pairs += share.count;
    }
    if (!is_shared) shares_.erase(key);
  }

  /// The others are lost altogether, which is another finding.
  std::vector<NarrowedOrdering> still_ordered_in(const CanonicalPhase& new_phase) && {
    std::vector<graph::Group> vertices(run_.shared().size());
    for (const auto& [action, group] : new_phase.actions()) vertices[action] = group;
    const std::vector<graph::Edge> pairs = keys_in(losses_);

    std::vector<NarrowedOrdering> narrowed;
    for (const graph::Edge actions : graph::holding({new_phase.graph(), vertices}, pairs)) {
      Loss& loss = losses_[actions];
      NarrowedOrdering& ordering = narrowed.emplace_back(std::move(loss.ordering));
      ordering.actions = actions;
      make_set(ordering.waiters);
      ordering.awaited.assign(loss.awaited.begin(), loss.awaited.end());
    }
    return narrowed;
  }

 private:
  struct Loss {
    NarrowedOrdering ordering;
    std::set<NameId> awaited;
  };
  /// The targets of one source that belong to one action.
  struct Share {
    NameId first = kNoName;  ///< By name.
    std::uint64_t count = 0;
  };
  using Shares = std::map<NameId, Share>;

  Shares share_out(graph::Vertex source, std::span<const graph::Vertex> targets) {
    const NameTable& names = run_.shared();
    const std::string_view module = run_.address(instances_.names[source]).module;
    Shares shares;
    for (const graph::Vertex target : targets) {
      const NameId awaited = instances_.names[target];
      if (actions_[target] == actions_[source] ||
          are_sibling_instances(module, run_.address(awaited).module)) {
        continue;
      }
      Share& share = shares[actions_[target]];
      if (share.count++ == 0 || names[awaited] < names[share.first]) share.first = awaited;
      losses_[{actions_[source], actions_[target]}].awaited.insert(awaited);
    }
    return shares;
  }

  const CanonicalRun& run_;
  const SharedGroups& instances_;
  std::vector<NameId> actions_;  ///< Beside the instances.
  std::map<std::tuple<const graph::Vertex*, NameId, std::string_view>, Shares> shares_;
  std::map<graph::Edge, Loss> losses_;  ///< By pair of actions.
};

}  // namespace

std::vector<NarrowedOrdering> find_narrowed_orderings(const CanonicalPhase& old_phase,
                                                      const CanonicalPhase& new_phase) {
  const Groups old_instances = old_phase.group_by(&VertexNames::instance, old_phase.build().graph);
  const Groups new_instances = new_phase.group_by(&VertexNames::instance, new_phase.build().graph);
  const SharedGroups common(old_instances, new_instances);
  // With one instance of each, the same on both sides, the actions have said it all.
  const auto has_more = [&](const CanonicalPhase& phase, const Groups& instances) {
    return instances.size() != phase.actions().size();
  };
  if (!has_more(old_phase, old_instances) && !has_more(new_phase, new_instances)) return {};

  const graph::NearestPairs lost =
      graph::compare_orderings({old_phase.graph(), common.old_groups},
                               {new_phase.graph(), common.new_groups}, graph::Listing::sets)
          .lost;
  require_all_pairs(lost);
  if (lost.nearest.empty()) return {};

  InstanceLosses losses(old_phase, common);
  for (const graph::Edge& pair : lost.nearest) {
    const auto set = lost.sets.find(pair);
    const bool is_set = set != lost.sets.end();
    losses.add(pair.from, is_set ? std::span(*set->second) : std::span(&pair.to, 1), is_set);
  }
  return std::move(losses).still_ordered_in(new_phase);
}

}  // namespace tfgd::diff
