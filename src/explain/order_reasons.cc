// Why an edge is there: create_before_destroy, dependencies in the state, and the vertices of
// modules.

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "dialect/step_roles.h"
#include "explain/reasons.h"
#include "graph/paths.h"
#include "graph/sorting.h"

namespace tfgd::explain {
namespace {

using Kind = Reason::Kind;

/// How one resource depends on another in the plan graph, in shown names. Empty if it does not.
std::vector<NameId> path_between(const diff::CanonicalRun& run, NameId from, NameId to) {
  const diff::CanonicalPhase* plan = run.find(model::PhaseKind::plan);
  if (plan == nullptr || !plan->actions().contains(from) || !plan->actions().contains(to))
    return {};
  graph::Path path =
      graph::Search(plan->graph()).shortest_path(plan->actions().at(from), plan->actions().at(to));
  for (graph::Vertex& vertex : path) vertex = plan->names_of(vertex).shown;
  return path;
}

/// From a resource's flag to the one that sets it, as far as the log tells.
Reasons flag_chain(const diff::CanonicalRun& run, NameId resource) {
  Reasons reasons;
  for (std::set<NameId> seen; resource != kNoName && seen.insert(resource).second;) {
    const auto& flag = run.facts_of(resource).create_before_destroy;
    if (!flag) break;
    const bool is_own = flag->inherited_from == kNoName;
    const NameId source = is_own ? kNoName : run.resource_in_fact(flag->inherited_from);
    if (!is_own && source == kNoName) break;
    reasons.push_back({.kind = is_own ? Kind::sets_flag : Kind::inherits_flag,
                       .subject = std::exchange(resource, source),
                       .other = source,
                       .line = flag->line});
  }
  return reasons;
}

class EdgeReasons {
 public:
  explicit EdgeReasons(const diff::CanonicalPhase& phase) : run_(phase.run()) {
    for (const auto& [edge, line] : phase.build().stored_dependencies) {
      stored_.try_emplace({phase.names_of(edge.from).shown, phase.names_of(edge.to).shown}, line);
    }
  }

  void add(const diff::Link& link) {
    const graph::Edge edge{link.from, link.to};
    if (const auto stored = stored_.find(edge); stored != stored_.end()) {
      reasons_.push_back({.kind = Kind::stored_dependency,
                          .subject = link.from,
                          .other = link.to,
                          .line = stored->second});
    }
    if (destroys(link.from) && creates(link.to) && is_turned_round(link)) {
      add_late_destruction(link);
    } else if (creates(link.from) && destroys(link.to) && has_flag(link.to) &&
               is_first_about(link.to)) {
      // With the flag, every such edge is turned round.
      reasons_.push_back({Kind::flag_not_in_state, link.to, link.from});
    }
  }

  Reasons take() && { return std::move(reasons_); }

 private:
  [[nodiscard]] bool is_managed(NameId name) const {
    return run_.address(name).kind == model::ObjectKind::resource;
  }
  [[nodiscard]] bool creates(NameId name) const {
    return is_managed(name) && run_.address(name).role == model::Role::plain;
  }
  [[nodiscard]] bool destroys(NameId name) const {
    return is_managed(name) && run_.address(name).destroys();
  }
  [[nodiscard]] bool has_flag(NameId name) const {
    return run_.facts_of(name).create_before_destroy.has_value();
  }
  [[nodiscard]] bool is_turned_round(const diff::Link& link) const {
    if (link.step != nullptr) return link.step->name == dialect::steps::kCreateBeforeDestroy;
    return stored_.contains({link.to, link.from}) ||
           run_.address(link.from).base == run_.address(link.to).base;
  }
  bool is_first_about(NameId name) { return explained_.insert(run_.resource_of(name)).second; }

  void add_late_destruction(const diff::Link& link) {
    const LineNumber line = link.step == nullptr ? 0 : link.step->line;
    reasons_.push_back(
        {.kind = Kind::destroyed_last, .subject = link.from, .other = link.to, .line = line});
    if (!is_first_about(link.from)) return;
    const NameId resource = run_.resource_of(link.from);
    if (has_flag(resource)) {
      append(reasons_, reasons_for_flag(run_, resource));
    } else if (tells_flag(run_, resource)) {
      reasons_.push_back({Kind::flag_only_in_state, resource});
    }
  }

  const diff::CanonicalRun& run_;
  std::map<graph::Edge, LineNumber> stored_;  ///< In shown names.
  std::set<NameId> explained_;                ///< Resources whose flag has had its reasons.
  Reasons reasons_;
};

}  // namespace

Reasons reasons_for_flag(const diff::CanonicalRun& run, NameId resource) {
  Reasons reasons = flag_chain(run, resource);
  for (Reason& reason : reasons) reason.path = path_between(run, reason.other, reason.subject);
  return reasons;
}

Reasons reasons_for_other_key(const Subject& subject) {
  const diff::CanonicalRun& run = subject.run;
  const diff::CanonicalPhase* apply = run.find(model::PhaseKind::apply);
  if (apply == nullptr || !apply->build().is_whole() ||
      !run.facts_of(subject.name).create_before_destroy)
    return {};
  const auto having = [&](model::PlannedAction action) {
    std::vector<NameId> names;
    for (const diff::InstanceFacts& one : run.instances_of(subject.name)) {
      if (one.has(action)) names.push_back(one.name);
    }
    return graph::by_name(std::move(names), run.shared());
  };
  std::vector<NameId> gone = having(model::PlannedAction::destroy);
  std::vector<NameId> made = having(model::PlannedAction::create);
  const auto is_sibling = [&](NameId instance) { return !subject.has_instance(instance); };
  std::erase_if(std::ranges::all_of(gone, is_sibling) ? made : gone, is_sibling);
  if (gone.empty() || made.empty()) return {};

  const auto vertices_of = [&](NameId instance) {
    graph::Group vertices;
    for (const model::Node& node : apply->build().graph.nodes) {
      const diff::VertexNames& names = apply->names_of(node.name);
      if (names.action != kNoName && run.address(names.instance).base == run.shared()[instance])
        vertices.push_back(node.name);
    }
    return as_set(std::move(vertices));
  };
  const bool waits = !graph::Search(apply->graph())
                          .shortest_path(vertices_of(gone[0]), vertices_of(made[0]))
                          .empty();
  return waits ? Reasons() : Reasons{{Kind::other_key, gone[0], made[0]}};
}

Reasons reasons_for_cycle(const diff::CanonicalPhase& phase, std::span<const diff::Link> links) {
  const auto is_modules = [&](NameId vertex, model::Role role) {
    const model::Address& address = phase.run().address(vertex);
    return address.kind == model::ObjectKind::module && address.role == role;
  };
  Reasons reasons;
  for (const diff::Link& link : links) {
    // A module's own vertices wait for those of the modules around and within it, unasked.
    const std::string inside = std::string(phase.run().address(link.from).base) + ".";
    const std::string_view to = phase.run().address(link.to).base;
    if (inside.starts_with(std::string(to) + ".") || to.starts_with(inside)) continue;
    if (is_modules(link.from, model::Role::expand))
      reasons.push_back({Kind::module_expansion, link.from, link.to});
    if (is_modules(link.to, model::Role::close))
      reasons.push_back({Kind::module_close, link.from, link.to});
  }
  append(reasons, reasons_for_edges(phase, links));
  return reasons;
}

/// A log that gives a resource's place gives that too; 0.11 and most snapshots give neither.
bool tells_flag(const diff::CanonicalRun& run, NameId resource) {
  return run.place_of(resource) != nullptr && run.find(model::PhaseKind::plan) != nullptr;
}

NameId setter_of_flag(const diff::CanonicalRun& run, NameId resource) {
  const Reasons chain = flag_chain(run, resource);
  return !chain.empty() && chain.back().kind == Kind::sets_flag ? chain.back().subject : kNoName;
}

Reasons reasons_for_edges(const diff::CanonicalPhase& phase, std::span<const diff::Link> links) {
  if (!model::is_applying(phase.kind())) return {};
  EdgeReasons reasons(phase);
  for (const diff::Link& link : links) reasons.add(link);
  return std::move(reasons).take();
}

}  // namespace tfgd::explain
