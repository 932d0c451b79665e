#include "explain/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/sorted.h"
#include "base/text.h"
#include "graph/components.h"
#include "graph/paths.h"
#include "model/address.h"

namespace tfgd::explain {
namespace {

/// The other actions that an action's vertices reach with no action on the way.
std::vector<NameId> nearest_actions(const diff::CanonicalPhase& phase, const graph::Digraph& graph,
                                    const graph::Group& vertices) {
  std::vector<graph::Vertex> open = vertices;
  std::set<graph::Vertex> seen(open.begin(), open.end());
  std::vector<NameId> actions;
  while (!open.empty()) {
    const graph::Vertex from = open.back();
    open.pop_back();
    for (const graph::Vertex vertex : graph.successors(from)) {
      if (!seen.insert(vertex).second) continue;
      const NameId action = phase.names_of(vertex).action;
      if (action != kNoName && diff::exists(phase.run().existence(action))) {
        actions.push_back(action);
      } else {
        open.push_back(vertex);
      }
    }
  }
  return as_set(std::move(actions));
}

void add_neighbours(const diff::CanonicalPhase& phase, Profile& profile) {
  const graph::Digraph dependents = phase.graph().reversed();
  const diff::BuildHistory history(phase);
  std::vector<diff::Link> links;
  std::set<graph::Edge> linked;  // One edge between two actions stands for those of all instances.
  const auto link = [&](graph::Edge edge) {
    const graph::Edge actions{phase.names_of(edge.from).action, phase.names_of(edge.to).action};
    if (actions.from != kNoName && actions.to != kNoName && linked.insert(actions).second) {
      links.push_back(history.link(edge));
    }
  };
  for (const auto& [action, vertices] : phase.actions()) {
    if (phase.run().resource_of(action) != profile.resource) continue;
    profile.neighbours.push_back(
        {phase.kind(), action, nearest_actions(phase, phase.graph(), vertices),
         nearest_actions(phase, dependents, vertices), phase.build().is_whole()});
    for (const graph::Vertex vertex : vertices) {
      for (const graph::Vertex other : phase.graph().successors(vertex)) link({vertex, other});
      for (const graph::Vertex other : dependents.successors(vertex)) link({other, vertex});
    }
  }
  // The profile has its own flag's reasons already, and those of others belong in theirs.
  std::ranges::copy_if(reasons_for_edges(phase, links), std::back_inserter(profile.for_order),
                       [](const Reason& reason) {
                         return reason.kind != Reason::Kind::sets_flag &&
                                reason.kind != Reason::Kind::inherits_flag;
                       });
}

/// A build lists one loop for each tangle, which need not pass through every vertex of it.
graph::Path loop_through(const diff::CanonicalPhase& phase, NameId resource) {
  const auto is_own = [&](graph::Vertex vertex) {
    return phase.names_of(vertex).resource == resource;
  };
  for (const graph::Path& cycle : phase.build().cycles) {
    if (std::ranges::any_of(cycle, is_own)) return cycle;
  }
  if (phase.build().cycles.empty()) return {};
  const graph::Components components = graph::find_components(phase.graph());
  for (const model::Node& node : phase.build().graph.nodes) {
    if (!is_own(node.name) || !components.cyclic[components.of[node.name]]) continue;
    const graph::Group vertex{node.name};
    return graph::Search(phase.graph()).shortest_path(vertex, vertex);
  }
  return {};
}

void add_cycle(const diff::CanonicalPhase& phase, Profile& profile) {
  const graph::Path loop = loop_through(phase, profile.resource);
  if (loop.empty()) return;
  std::vector<diff::Link> links = diff::BuildHistory(phase).links(loop);
  Reasons reasons = reasons_for_edges(phase, links);
  profile.cycles.push_back({phase.kind(), std::move(links), std::move(reasons)});
}

std::vector<diff::InstanceFacts> instances_named(const diff::CanonicalRun& run, NameId resource,
                                                 const model::Glob& name) {
  std::vector<diff::InstanceFacts> instances;
  std::ranges::copy_if(run.instances_of(resource), std::back_inserter(instances),
                       [&](const auto& one) { return name.covers(run.shared()[one.name]); });
  std::ranges::sort(instances, {}, [&](const auto& one) { return run.shared()[one.name]; });
  return instances;
}

Profile profile_of(const diff::CanonicalRun& run, NameId resource,
                   std::vector<diff::InstanceFacts> instances,
                   std::optional<model::PhaseKind> kind) {
  Profile profile{.resource = resource,
                  .instances = std::move(instances),
                  .for_flag = reasons_for_flag(run, resource),
                  .for_targeting = reasons_for_targeting(run, resource)};
  // Instances mostly share their reasons, so the first that has any speaks for all.
  const auto changed = std::ranges::find_if(profile.instances, [](const diff::InstanceFacts& one) {
    if (one.change == nullptr) return one.reasons != nullptr;
    const model::PlannedAction action = one.change->action();
    return model::replaces(action) || action == model::PlannedAction::update ||
           action == model::PlannedAction::read;
  });
  if (changed != profile.instances.end())
    profile.for_action = reasons_for_action(run, changed->name);
  for (const diff::CanonicalPhase& phase : run.phases()) {
    add_cycle(phase, profile);
    if (kind ? phase.kind() == *kind : model::is_gated(phase.kind()))
      add_neighbours(phase, profile);
  }
  return profile;
}

}  // namespace

std::vector<Profile> profiles_of(const diff::CanonicalRun& run, const model::Glob& name,
                                 std::optional<model::PhaseKind> kind) {
  const std::string& path = run.log().path;
  if (kind && run.find(*kind) == nullptr) {
    throw Error(fmt::format("{}: has no {} phase", path, name_of(*kind)));
  }
  const model::Glob instance = name.object();
  const model::Glob whole(model::without_keys(instance.text()));
  std::vector<NameId> resources = run.resources();
  std::ranges::sort(resources, {}, [&](NameId resource) { return run.shared()[resource]; });

  std::vector<Profile> profiles;
  std::vector<std::string_view> others;
  for (const NameId resource : resources) {
    if (!whole.covers(run.shared()[resource])) {
      others.push_back(run.shared()[resource]);
      continue;
    }
    std::vector<diff::InstanceFacts> instances = instances_named(run, resource, instance);
    if (instances.empty() && !run.instances_of(resource).empty()) {
      for (const auto& other : run.instances_of(resource))
        others.push_back(run.shared()[other.name]);
    } else if (profiles.size() == kMostProfiles) {
      throw Error(fmt::format("{}: {} names over {} resources; name fewer", path,
                              printable(name.text()), kMostProfiles));
    } else {
      profiles.push_back(profile_of(run, resource, std::move(instances), kind));
    }
  }
  if (!profiles.empty()) return profiles;
  throw Error(fmt::format("{}: has no resource or data source {}{}{}", path, printable(name.text()),
                          others.empty() ? "" : "; the nearest name is ",
                          model::nearest_name(instance.text(), others)));
}

}  // namespace tfgd::explain
