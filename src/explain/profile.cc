#include "explain/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "graph/components.h"
#include "graph/paths.h"
#include "graph/sorting.h"

namespace tfgd::explain {
namespace {

/// The other actions that some vertices reach with no action on the way. Those of an instance are
/// instances.
std::vector<NameId> nearest_actions(const Subject& subject, const diff::CanonicalPhase& phase,
                                    const graph::Digraph& graph, const graph::Group& vertices) {
  std::vector<graph::Vertex> open = vertices;
  std::set<graph::Vertex> seen(open.begin(), open.end());
  std::vector<NameId> actions;
  while (!open.empty()) {
    const graph::Vertex from = open.back();
    open.pop_back();
    for (const graph::Vertex vertex : graph.successors(from)) {
      if (!seen.insert(vertex).second) continue;
      const diff::VertexNames& names = phase.names_of(vertex);
      if (names.action != kNoName && diff::exists(phase.run().existence(names.action))) {
        actions.push_back(subject.instances == nullptr ? names.action : names.instance);
      } else {
        open.push_back(vertex);
      }
    }
  }
  return as_set(std::move(actions));
}

/// By action, or by the one name of a subject that is no resource.
diff::Groups vertices_of(const Subject& subject, const diff::CanonicalPhase& phase) {
  diff::Groups groups;
  for (const model::Node& node : phase.build().graph.nodes) {
    const diff::VertexNames& names = phase.names_of(node.name);
    const NameId name = names.resource == kNoName ? names.canonical : names.action;
    if (name != kNoName && subject.has(names)) groups[name].push_back(node.name);
  }
  return groups;
}

void add_neighbours(const Subject& subject, const diff::CanonicalPhase& phase, Profile& profile) {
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
  for (const auto& [action, vertices] : vertices_of(subject, phase)) {
    profile.neighbours.push_back(
        {phase.kind(), action, nearest_actions(subject, phase, phase.graph(), vertices),
         nearest_actions(subject, phase, dependents, vertices), phase.build().is_whole()});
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
graph::Path loop_through(const Subject& subject, const diff::CanonicalPhase& phase) {
  const auto is_own = [&](graph::Vertex vertex) { return subject.has(phase.names_of(vertex)); };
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

void add_cycle(const Subject& subject, const diff::CanonicalPhase& phase, Profile& profile) {
  const graph::Path loop = loop_through(subject, phase);
  if (loop.empty()) return;
  std::vector<diff::Link> links = diff::BuildHistory(phase).links(loop);
  Reasons reasons = reasons_for_cycle(phase, links);
  profile.cycles.push_back({phase.kind(), std::move(links), std::move(reasons)});
}

/// Every instance that the run names: in its plan, its graphs, its reads, or as it leaves one out.
std::vector<NameId> known_instances(const diff::CanonicalRun& run, NameId resource) {
  std::vector<NameId> names;
  const auto add = [&](const diff::VertexNames& vertex) {
    if (vertex.resource == resource && run.address(vertex.canonical).has_keys())
      names.push_back(vertex.canonical);
  };
  for (const diff::InstanceFacts& one : run.instances_of(resource)) names.push_back(one.name);
  for (const auto& [instance, time] : run.run().reads) add(run.names_of(instance));
  for (const diff::CanonicalPhase& phase : run.phases()) {
    for (const model::Node& node : phase.build().graph.nodes) add(phase.names_of(node.name));
    for (const auto& [vertex, line] : phase.build().untargeted) add(phase.names_of(vertex));
    if (!phase.phase().walk) continue;
    for (const model::Failure& failure : phase.phase().walk->failures) {
      for (const graph::Vertex vertex : failure.suspects) add(phase.names_of(vertex));
    }
  }
  return as_set(std::move(names));
}

Profile profile_of(const Subject& subject, std::optional<model::PhaseKind> kind) {
  const diff::CanonicalRun& run = subject.run;
  Profile profile{.resource = subject.name,
                  .for_failure = reasons_for_failure(subject),
                  .for_flag = reasons_for_flag(run, subject.name),
                  .for_targeting = reasons_for_targeting(subject)};
  append(profile.for_flag, reasons_for_other_key(subject));
  for (const auto& [instance, time] : run.run().reads) {
    if (subject.has_instance(run.names_of(instance).canonical))
      profile.read = std::max(profile.read, {time});
  }
  std::ranges::copy_if(
      run.instances_of(subject.name), std::back_inserter(profile.instances),
      [&](const diff::InstanceFacts& one) { return subject.has_instance(one.name); });
  std::ranges::sort(profile.instances, {}, [&](const auto& one) { return run.shared()[one.name]; });
  // Instances mostly share their reasons, so the first that has any speaks for all.
  const auto changed = std::ranges::find_if(profile.instances, [](const diff::InstanceFacts& one) {
    if (one.change == nullptr) return one.reasons != nullptr;
    return one.is_replaced() || one.has(model::PlannedAction::update) ||
           one.has(model::PlannedAction::read);
  });
  if (changed != profile.instances.end())
    profile.for_action = reasons_for_action(run, changed->name);
  for (const diff::CanonicalPhase& phase : run.phases()) {
    add_cycle(subject, phase, profile);
    if (kind ? phase.kind() == *kind : model::is_gated(phase.kind()))
      add_neighbours(subject, phase, profile);
  }
  return profile;
}

/// Such as `module.a (expand)`, which Terraform's own errors name.
std::vector<NameId> other_vertices(const diff::CanonicalRun& run, const model::Glob& name) {
  std::vector<NameId> names;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    for (const model::Node& node : phase.build().graph.nodes) {
      const diff::VertexNames& vertex = phase.names_of(node.name);
      const bool is_named =
          name.covers(run.shared()[vertex.canonical]) || name.match(run.log().names[node.name]);
      if (vertex.resource == kNoName && is_named) names.push_back(vertex.canonical);
    }
  }
  return graph::by_name(as_set(std::move(names)), run.shared());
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
  std::vector<Subject> subjects;
  std::vector<std::string_view> others;
  for (const NameId resource : graph::by_name(run.resources(), run.shared())) {
    if (!whole.covers(run.shared()[resource])) {
      others.push_back(run.shared()[resource]);
      continue;
    }
    const Subject subject{run, resource, instance.has_keys() ? &instance : nullptr};
    const std::vector<NameId> known =
        instance.has_keys() ? known_instances(run, resource) : std::vector<NameId>();
    if (known.empty() ||
        std::ranges::any_of(known, [&](NameId one) { return subject.has_instance(one); }))
      subjects.push_back(subject);
    for (const NameId other : known) others.push_back(run.address(other).base);
  }
  if (subjects.empty()) {
    for (const NameId vertex : other_vertices(run, name)) subjects.push_back({run, vertex});
  }
  if (subjects.empty()) {
    throw Error(fmt::format("{}: has no resource or data source {}{}{}", path,
                            printable(name.text()), others.empty() ? "" : "; the nearest name is ",
                            model::nearest_name(instance.text(), others)));
  }
  if (subjects.size() > kMostProfiles) {
    throw Error(fmt::format("{}: {} names over {} resources; name fewer", path,
                            printable(name.text()), kMostProfiles));
  }
  return mapped(subjects, [&](const Subject& subject) { return profile_of(subject, kind); });
}

}  // namespace tfgd::explain
