#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "check/finders.h"
#include "graph/reachability.h"
#include "graph/sorting.h"

namespace tfgd::check {
namespace {

using model::PlannedAction;

/// The run's last apply or destroy graph; null if it has none, or only part of it.
const diff::CanonicalPhase* applying_phase(const diff::CanonicalRun& run) {
  const diff::CanonicalPhase* last = nullptr;
  for (const diff::CanonicalPhase& phase : run.phases()) {
    if (model::is_applying(phase.kind())) last = &phase;
  }
  return last != nullptr && last->build().is_whole() ? last : nullptr;
}

/// A trigger also fires, rightly, for an instance that is then created or destroyed.
bool escapes_its_trigger(const diff::InstanceFacts& instance) {
  return instance.reasons != nullptr && instance.reasons->trigger &&
         (instance.has(PlannedAction::no_op) || instance.has(PlannedAction::update));
}

/// The instances of a resource that `is_faulty`, in the order of their names.
template <typename Predicate>
std::vector<diff::InstanceFacts> instances_where(const diff::CanonicalRun& run, NameId resource,
                                                 Predicate is_faulty) {
  std::vector<diff::InstanceFacts> found;
  for (const diff::InstanceFacts& instance : run.instances_of(resource)) {
    if (is_faulty(instance)) found.push_back(instance);
  }
  std::ranges::sort(found, {}, [&](const auto& instance) { return run.shared()[instance.name]; });
  return found;
}

std::vector<NameId> names_of(const std::vector<diff::InstanceFacts>& instances) {
  return as_set(mapped(instances, &diff::InstanceFacts::name));
}

/// The destruction of a resource's current objects. One that an earlier run left deposed has
/// dependencies of its own time, which the configuration no longer tells.
struct Destruction {
  NameId action = kNoName;
  NameId resource = kNoName;
  std::vector<std::string_view> modules;  ///< The module instances that it is in, as a sorted set.
};

/// A graph that has the configuration's dependencies, for a run whose log does not list them, as
/// after `-refresh=false`. Null if it does, or has no such graph.
const diff::CanonicalPhase* unlisted_configuration(const diff::CanonicalRun& run) {
  const auto is_listed = [](const auto& entry) { return entry.second.dependencies.has_value(); };
  if (std::ranges::any_of(run.run().resources, is_listed)) return nullptr;
  for (const model::PhaseKind kind : {model::PhaseKind::plan, model::PhaseKind::validate}) {
    const diff::CanonicalPhase* phase = run.find(kind);
    if (phase != nullptr && phase->build().is_whole() && phase->build().cycles.empty())
      return phase;
  }
  return nullptr;
}

class Destructions {
 public:
  explicit Destructions(const diff::CanonicalPhase& phase)
      : run_(phase.run()), configuration_(unlisted_configuration(run_)) {
    for (const auto& [action, vertices] : phase.compared_actions()) {
      if (run_.address(action).role != model::Role::destroy) continue;
      Destruction destruction{action, run_.resource_of(action)};
      for (const graph::Vertex vertex : vertices)
        destruction.modules.push_back(run_.address(phase.names_of(vertex).canonical).module);
      make_set(destruction.modules);
      positions_[destruction.resource] = all_.size();
      all_.push_back(std::move(destruction));
      groups_.push_back(vertices);
      if (configuration_ == nullptr) continue;
      const auto declared = configuration_->actions().find(all_.back().resource);
      declarations_.push_back(declared == configuration_->actions().end() ? graph::Group()
                                                                          : declared->second);
    }
  }

  /// By destruction, those of its dependents that it does not wait for.
  [[nodiscard]] std::map<NameId, std::vector<NameId>> unordered(const graph::Digraph& graph) const {
    std::map<NameId, std::vector<NameId>> found;
    const graph::Reachability reachability(graph);
    for (std::size_t first = 0; first < all_.size(); first += graph::kBlockSize) {
      graph::RowPool pool;
      const auto rows = reachability.rows(groups_, graph::block_at(groups_, first), pool);
      const std::span<const Destruction> block = graph::block_at(all_, first);
      const auto require = [&](std::size_t needed, std::size_t bit) {
        if (needed != first + bit && !pool[rows[needed]][bit] &&
            may_be_related(block[bit], all_[needed]))
          found[all_[needed].action].push_back(block[bit].action);
      };
      for (std::size_t bit = 0; bit < block.size(); ++bit) {
        for (const std::size_t needed : dependencies_of(block[bit])) require(needed, bit);
      }
      if (configuration_ == nullptr) continue;
      const auto dependents = graph::Reachability(configuration_->graph().reversed())
                                  .rows(declarations_, graph::block_at(declarations_, first), pool);
      for (std::size_t needed = 0; needed < all_.size(); ++needed) {
        graph::for_each_bit(pool[dependents[needed]] & ~pool[rows[needed]],
                            [&](std::size_t bit) { require(needed, bit); });
      }
    }
    return found;
  }

 private:
  /// The positions of the other destructions whose resources its configuration depends on.
  [[nodiscard]] std::vector<std::size_t> dependencies_of(const Destruction& dependent) const {
    const auto& listed = run_.facts_of(dependent.resource).dependencies;
    if (!listed) return {};
    std::vector<std::size_t> positions;
    for (const NameId logged : listed->resources) {
      const NameId resource = run_.resource_in_fact(logged);
      const auto found = positions_.find(resource);
      if (found != positions_.end() && resource != dependent.resource)
        positions.push_back(found->second);
    }
    return as_set(std::move(positions));
  }

  /// Within one module, a reference never leaves its own instance of that module.
  [[nodiscard]] bool may_be_related(const Destruction& one, const Destruction& other) const {
    return run_.address(one.resource).module != run_.address(other.resource).module ||
           !set_both(one.modules, other.modules).empty();
  }

  const diff::CanonicalRun& run_;
  const diff::CanonicalPhase* configuration_;
  std::vector<Destruction> all_;
  std::vector<graph::Group> declarations_;   ///< Beside `all_`, in `configuration_`.
  std::vector<graph::Group> groups_;         ///< Beside `all_`.
  std::map<NameId, std::size_t> positions_;  ///< In `all_`, by resource.
};

/// Which instances an apply graph has work for.
class Work {
 public:
  explicit Work(const diff::CanonicalPhase& phase) : run_(phase.run()) {
    for (const model::Node& node : phase.build().graph.nodes) {
      const diff::VertexNames& names = phase.names_of(node.name);
      if (names.instance == kNoName) continue;
      const model::Address& address = run_.address(names.instance);
      (address.role == model::Role::plain ? made_ : destroyed_).push_back(address.base);
    }
    make_set(made_);
    make_set(destroyed_);
  }

  /// Releases differ on the vertex for a forget, and have none for an ephemeral or unknown action.
  [[nodiscard]] bool lacks(const diff::InstanceFacts& instance) const {
    if (instance.change == nullptr) return false;
    const model::Address& address = run_.address(instance.name);
    if (address.kind != model::ObjectKind::resource) return false;
    const PlannedAction action = instance.change->action();
    const bool makes = action == PlannedAction::create || action == PlannedAction::update ||
                       model::replaces(action);
    const bool destroys = action == PlannedAction::destroy ||
                          action == PlannedAction::destroy_then_create ||
                          action == PlannedAction::create_then_destroy;
    return (makes && !set_has(made_, address.base)) ||
           (destroys && !set_has(destroyed_, address.base));
  }

 private:
  const diff::CanonicalRun& run_;
  std::vector<std::string_view> made_;  ///< Created or updated. Both are sorted sets.
  std::vector<std::string_view> destroyed_;
};

}  // namespace

void find_lost_replacements(const diff::CanonicalRun& run, const diff::CanonicalRun* old_run,
                            std::vector<Finding>& findings) {
  if (run.run().reasons.empty()) return;
  for (const NameId resource : run.resources(true)) {
    const auto lost = instances_where(run, resource, escapes_its_trigger);
    if (lost.empty()) continue;
    // A race loses other instances each time, so it is the resource that is compared.
    if (old_run != nullptr &&
        std::ranges::any_of(old_run->instances_of(resource), escapes_its_trigger)) {
      continue;
    }
    const model::Trigger trigger = lost[0].reasons->trigger.value_or(model::Trigger{});
    findings.push_back({.check = Check::replacement_lost,
                        .phases = {model::PhaseKind::plan},
                        .subject = resource,
                        .payload = ReplacementLost{names_of(lost), lost[0].change->action(),
                                                   run.share(trigger.reference), trigger.line}});
  }
}

void find_unordered_destructions(const diff::CanonicalRun& run, std::vector<Finding>& findings) {
  const diff::CanonicalPhase* phase = applying_phase(run);
  if (phase == nullptr) return;
  for (auto& [action, dependents] : Destructions(*phase).unordered(phase->graph())) {
    dependents = graph::by_name(std::move(dependents), run.shared());
    const NameId first = dependents[0];
    const auto& listed = run.facts_of(first).dependencies;
    findings.push_back(
        {.check = Check::destroy_unordered,
         .phases = {phase->kind()},
         .from = action,
         .to = first,
         .payload = DestroyUnordered{std::move(dependents), listed ? listed->line : 0}});
  }
}

void find_unapplied_changes(const diff::CanonicalRun& run, std::vector<Finding>& findings) {
  const diff::CanonicalPhase* phase = applying_phase(run);
  if (phase == nullptr) return;
  const Work work(*phase);
  std::vector<NameId> resources;
  for (const auto& [instance, change] : run.run().planned)
    resources.push_back(run.names_of(instance).resource);
  std::erase(resources, kNoName);
  for (const NameId resource : as_set(std::move(resources))) {
    const auto left_out = instances_where(
        run, resource, [&](const diff::InstanceFacts& instance) { return work.lacks(instance); });
    if (left_out.empty()) continue;
    findings.push_back(
        {.check = Check::planned_not_applied,
         .phases = {phase->kind()},
         .subject = resource,
         .payload = PlannedNotApplied{names_of(left_out), left_out[0].change->line()}});
  }
}

}  // namespace tfgd::check
