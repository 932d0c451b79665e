#include "check/rules/sharing_check.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "graph/ordering.h"
#include "graph/sorting.h"

namespace tfgd::check {

SharingCheck::SharingCheck(const diff::CanonicalRun& run)
    : run_(run), plan_(run.find(model::PhaseKind::plan)), resources_(as_set(run.resources(true))) {}

SharingCheck::Resources SharingCheck::matches_of(const model::Glob& glob,
                                                 Population population) const {
  Resources matches;
  std::ranges::copy_if(resources_, std::back_inserter(matches), [&](NameId resource) {
    const std::string_view name = run_.shared()[resource];
    // `**` would take `data.` for a module.
    return glob.match(name) &&
           (run_.address(resource).kind == model::ObjectKind::resource ||
            contains(glob.text(), "data.")) &&
           (population == Population::declared || diff::exists(run_.existence(resource)));
  });
  return matches;
}

bool SharingCheck::has_ends(const EdgeClaim& claim, Population population) const {
  return !matches_of(claim.to, population).empty() && !matches_of(claim.from, population).empty();
}

bool SharingCheck::finds_references() {
  if (!references_.empty()) return true;
  if (plan_ == nullptr || !plan_->build().is_whole() || plan_->build().is_lean()) return false;
  const std::optional<std::vector<graph::Edge>> edges = plan_->references();
  if (!edges) return false;
  for (const auto [from, to] : *edges) references_[from].push_back(to);
  return true;
}

const SharingCheck::Resources& SharingCheck::referred_to_by(NameId resource) {
  const auto [known, is_new] = referred_to_.try_emplace(resource);
  const auto action = plan_->actions().find(resource);
  if (!is_new || action == plan_->actions().end()) return known->second;
  std::unordered_set<graph::Vertex> seen;
  for (graph::Group open = action->second; !open.empty();) {
    const auto edges = references_.find(open.back());
    open.pop_back();
    if (edges == references_.end()) continue;
    for (const graph::Vertex next : edges->second) {
      const diff::VertexNames& names = plan_->names_of(next);
      if (names.resource != kNoName) known->second.push_back(names.resource);
      const bool passes =
          names.kind == model::ObjectKind::variable || names.kind == model::ObjectKind::value;
      if (passes && seen.insert(next).second) open.push_back(next);
    }
  }
  make_set(known->second);
  return known->second;
}

SharingCheck::Resources SharingCheck::reached_by(NameId resource,
                                                 std::span<const Resources> steps) {
  if (steps.empty()) return {kNoName};
  Resources reached{resource};
  for (const Resources& step : steps) {
    Resources next;
    for (const NameId one : reached) {
      std::ranges::copy_if(referred_to_by(one), std::back_inserter(next),
                           [&](NameId other) { return set_has(step, other); });
    }
    reached = as_set(std::move(next));
  }
  return reached;
}

std::vector<graph::Edge> SharingCheck::held_among(std::span<const Duty> duties) const {
  Resources names;
  for (const Duty& duty : duties) {
    names.push_back(duty.waiter);
    names.insert(names.end(), duty.partners->begin(), duty.partners->end());
  }
  make_set(names);
  std::vector<graph::Group> groups;
  for (const NameId name : names) {
    const auto action = plan_->actions().find(name);
    groups.push_back(action == plan_->actions().end() ? graph::Group() : action->second);
  }
  const auto index_of = [&](NameId name) {
    return static_cast<graph::Vertex>(std::ranges::lower_bound(names, name) - names.begin());
  };
  std::vector<graph::Edge> pairs;
  for (const Duty& duty : duties) {
    for (const NameId partner : *duty.partners) {
      pairs.push_back({index_of(duty.waiter), index_of(partner)});
      pairs.push_back(pairs.back().reversed());
    }
  }
  pairs = graph::holding({plan_->graph(), groups}, as_set(std::move(pairs)));
  for (graph::Edge& pair : pairs) pair = {names[pair.from], names[pair.to]};
  return pairs;
}

SharingCheck::Resources SharingCheck::unawaited(const Duty& duty, bool one_will_do,
                                                const std::vector<graph::Edge>& held) const {
  const auto is_awaited = [&](NameId partner) {
    return set_has(held, graph::Edge{duty.waiter, partner});
  };
  if (one_will_do && std::ranges::any_of(*duty.partners, is_awaited)) return {};
  Resources missed = graph::by_name(*duty.partners, run_.shared());
  // To wait for one that waits for it would be a cycle.
  std::erase_if(missed, [&](NameId partner) {
    return partner == duty.waiter || is_awaited(partner) ||
           set_has(held, graph::Edge{partner, duty.waiter});
  });
  return missed;
}

std::optional<ClaimCheck> SharingCheck::check(const EdgeClaim& claim, Population population) {
  if (!finds_references()) return std::nullopt;
  std::vector<Resources> steps;
  for (const model::Glob& step : claim.sharing.value())
    steps.push_back(matches_of(step, population));

  std::map<NameId, Resources> partners;  // By what they share.
  for (const NameId partner : matches_of(claim.to, population)) {
    for (const NameId shared : reached_by(partner, std::span(steps).last(steps.empty() ? 0 : 1)))
      partners[shared].push_back(partner);
  }
  std::vector<Duty> duties;
  for (const NameId waiter : graph::by_name(matches_of(claim.from, population), run_.shared())) {
    for (const NameId shared : reached_by(waiter, steps)) {
      if (partners.contains(shared)) duties.push_back({waiter, shared, &partners[shared]});
    }
  }

  const std::vector<graph::Edge> held = held_among(duties);
  const bool one_will_do = claim.demand == EdgeClaim::Demand::any;
  BreachList breaches;
  for (const Duty& duty : duties) {
    const Resources missed = unawaited(duty, one_will_do, held);
    for (const NameId partner : missed) {
      breaches.add(finding_of(breach::Race{duty.shared, one_will_do ? missed.size() - 1 : 0},
                              duty.waiter, partner));
      if (one_will_do) break;
    }
  }
  return ClaimCheck{!duties.empty(), std::move(breaches).finish()};
}

}  // namespace tfgd::check
