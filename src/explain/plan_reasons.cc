// Why a plan holds an action, or fails to make one.

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"
#include "explain/reasons.h"
#include "graph/paths.h"
#include "model/address.h"

namespace tfgd::explain {
namespace {

using Kind = Reason::Kind;
using model::PlannedAction;

constexpr std::size_t kLongestChain = 6;
constexpr std::size_t kMostSuspects = 3;

bool is_read_late(const diff::InstanceFacts& instance) {
  return instance.is_read_late();
}

bool is_pending(const diff::InstanceFacts& instance) {
  return instance.change == nullptr ? instance.reasons != nullptr
                                    : instance.change->action() != PlannedAction::no_op;
}

/// An update may make values unknown too, but seldom does.
bool has_unknown_values(const diff::InstanceFacts& instance) {
  return instance.is_read_late() || instance.has(PlannedAction::create) || instance.is_replaced();
}

/// The resources that a resource or another vertex refers to, directly or through locals, variables
/// and outputs.
std::vector<NameId> referred_to_by(const diff::CanonicalRun& run, NameId name) {
  const diff::CanonicalPhase* plan = run.find(model::PhaseKind::plan);
  if (plan == nullptr) return {};
  std::vector<graph::Vertex> open;
  for (const auto& [vertex, references] : plan->build().references) {
    const diff::VertexNames& names = plan->names_of(vertex);
    if (names.action == name || names.canonical == name) open.push_back(vertex);
  }
  std::set<graph::Vertex> seen(open.begin(), open.end());
  std::vector<NameId> resources;
  while (!open.empty()) {
    const auto references = plan->build().references.find(open.back());
    open.pop_back();
    if (references == plan->build().references.end()) continue;
    for (const graph::Vertex vertex : references->second.vertices) {
      if (!seen.insert(vertex).second) continue;
      const NameId other = plan->names_of(vertex).resource;
      if (other == kNoName) {
        open.push_back(vertex);
      } else {
        resources.push_back(other);
      }
    }
  }
  return as_set(std::move(resources));
}

/// The module around a data source whose call, and not the data source itself, names the resource
/// or a module that has it. Empty if there is none.
std::string_view module_that_depends_on(const diff::CanonicalRun& run, NameId data_source,
                                        NameId resource) {
  const diff::CanonicalPhase* plan = run.find(model::PhaseKind::plan);
  if (plan == nullptr || set_has(referred_to_by(run, data_source), resource)) return {};
  for (const auto& [vertex, references] : plan->build().references) {
    const model::Address& call = run.address(plan->names_of(vertex).canonical);
    if (call.kind != model::ObjectKind::module || call.role != model::Role::expand ||
        !run.shared()[data_source].starts_with(std::string(call.base) + ".")) {
      continue;
    }
    for (const graph::Vertex other : references.vertices) {
      const std::string_view base = run.address(plan->names_of(other).canonical).base;
      if (plan->names_of(other).resource == resource ||
          run.shared()[resource].starts_with(std::string(base) + "."))
        return call.base;
    }
  }
  return {};
}

class ActionChain {
 public:
  explicit ActionChain(const diff::CanonicalRun& run) : run_(run) {}

  Reasons from(NameId name) && {
    const auto instances = run_.instances_of(name);
    const auto named = std::ranges::find(instances, name, &diff::InstanceFacts::name);
    const diff::InstanceFacts* instance =
        named == instances.end() ? first_of(name, is_pending) : &*named;
    return follow(instance);
  }

  Reasons from_late_input(NameId resource) && {
    return follow(
        blame({Kind::depends_on_unknown, resource}, referred_to_by(run_, resource), is_read_late));
  }

 private:
  using Test = bool (*)(const diff::InstanceFacts&);

  Reasons follow(const diff::InstanceFacts* instance) {
    std::set<NameId> seen;
    while (instance != nullptr && seen.size() < kLongestChain &&
           seen.insert(instance->name).second) {
      instance = is_read_late(*instance) ? explain_read(*instance) : explain_change(*instance);
    }
    return std::move(reasons_);
  }

  /// By name, since the order of a parallel walk differs from run to run.
  [[nodiscard]] const diff::InstanceFacts* first_of(NameId resource, Test passes) const {
    const diff::InstanceFacts* first = nullptr;
    for (const diff::InstanceFacts& instance : run_.instances_of(resource)) {
      const NameTable& names = run_.shared();
      if (passes(instance) && (first == nullptr || names[instance.name] < names[first->name])) {
        first = &instance;
      }
    }
    return first;
  }

  /// Adds a reason for each of a few resources with such an instance, and returns the first.
  const diff::InstanceFacts* blame(Reason reason, const std::vector<NameId>& resources,
                                   Test passes) {
    std::vector<const diff::InstanceFacts*> suspects;
    for (const NameId resource : resources) {
      if (const auto* suspect = first_of(resource, passes)) suspects.push_back(suspect);
    }
    std::ranges::sort(suspects, {}, [&](const diff::InstanceFacts* suspect) {
      return std::pair(!is_read_late(*suspect), run_.shared()[suspect->name]);
    });
    suspects.resize(std::min(suspects.size(), kMostSuspects));
    const LineNumber line = reason.line;
    for (const diff::InstanceFacts* suspect : suspects) {
      const model::PlannedChange* change = suspect->change;
      reason.other = suspect->name;
      reason.words = {
          std::string(change == nullptr ? name_of(PlannedAction::read) : change->word())};
      reason.line = line != 0 || change == nullptr ? line : change->line();
      reasons_.push_back(reason);
    }
    return suspects.empty() ? nullptr : suspects.front();
  }

  const diff::InstanceFacts* blame_unknown_values(const diff::InstanceFacts& instance) {
    return blame({Kind::depends_on_unknown, instance.name},
                 referred_to_by(run_, run_.resource_of(instance.name)), has_unknown_values);
  }

  const diff::InstanceFacts* explain_read(const diff::InstanceFacts& instance) {
    const model::LateRead& read = *instance.reasons->late_read;
    if (read.cause == model::LateRead::Cause::unknown_argument) {
      reasons_.push_back(
          {.kind = Kind::unknown_argument, .subject = instance.name, .line = read.line});
      return blame_unknown_values(instance);
    }
    std::vector<NameId> suspects;
    if (const auto& list = run_.facts_of(instance.name).read_after) suspects = list->resources;
    for (NameId& suspect : suspects) suspect = run_.resource_in_fact(suspect);
    const diff::InstanceFacts* next =
        blame({.kind = Kind::waits_for_change, .subject = instance.name, .line = read.line},
              suspects, is_pending);
    if (next == nullptr) {
      reasons_.push_back({.kind = Kind::held_back, .subject = instance.name, .line = read.line});
    } else if (const std::string_view module = module_that_depends_on(
                   run_, run_.resource_of(instance.name), run_.resource_of(next->name));
               !module.empty()) {
      reasons_.push_back(
          {Kind::module_depends_on, instance.name, next->name, {std::string(module)}});
    }
    return next;
  }

  const diff::InstanceFacts* explain_change(const diff::InstanceFacts& instance) {
    if (instance.is_replaced() && instance.reasons != nullptr && instance.reasons->trigger) {
      return explain_trigger(instance.name, *instance.reasons->trigger);
    }
    if (instance.reasons != nullptr && instance.reasons->forcing_attributes) {
      const model::ForcingAttributes& forcing = *instance.reasons->forcing_attributes;
      reasons_.push_back({.kind = Kind::forcing_attributes,
                          .subject = instance.name,
                          .words = forcing.names,
                          .line = forcing.line});
    }
    const bool changes = instance.is_replaced() || instance.has(PlannedAction::update);
    return changes ? blame_unknown_values(instance) : nullptr;
  }

  const diff::InstanceFacts* explain_trigger(NameId instance, const model::Trigger& trigger) {
    const std::string reference = printable(run_.log().names[trigger.reference]);
    reasons_.push_back(
        {.kind = Kind::trigger, .subject = instance, .words = {reference}, .line = trigger.line});
    // The reference is relative to its module, and may go on to an attribute.
    const std::vector<std::string_view> segments = model::segments_of(reference);
    if (segments.size() < 2) return nullptr;
    std::string address(run_.address(instance).module);
    address.append(segments[0]).append(".").append(segments[1]);
    const NameId resource = run_.shared().find(model::without_keys(address)).value_or(kNoName);
    for (const diff::InstanceFacts& other : run_.instances_of(resource)) {
      if (run_.shared()[other.name] == address) return &other;
    }
    return first_of(resource, is_pending);
  }

  const diff::CanonicalRun& run_;
  Reasons reasons_;
};

}  // namespace

bool has_pending_change(const diff::CanonicalRun& run, NameId resource) {
  return std::ranges::any_of(run.instances_of(resource), is_pending);
}

Reasons reasons_for_late_input(const diff::CanonicalRun& run, NameId resource) {
  return ActionChain(run).from_late_input(resource);
}

Reasons reasons_for_failure(const Subject& subject) {
  Reasons reasons;
  bool fails_to_plan = false;
  for (const diff::CanonicalPhase& phase : subject.run.phases()) {
    if (!phase.phase().walk) continue;
    const auto is_own = [&](graph::Vertex vertex) { return subject.has(phase.names_of(vertex)); };
    for (const model::Failure& failure : phase.phase().walk->failures) {
      if (failure.suspects.size() != 1) continue;
      const NameId failed = phase.names_of(failure.suspects[0]).shown;
      const std::vector words{std::string(name_of(phase.kind()))};
      if (is_own(failure.suspects[0])) {
        reasons.push_back({Kind::fails, failed, kNoName, words, {}, failure.line});
        fails_to_plan = fails_to_plan || phase.kind() == model::PhaseKind::plan;
      } else if (reasons.size() < kMostSuspects &&
                 std::ranges::any_of(phase.skipped_by(failure), is_own)) {
        reasons.push_back({Kind::skipped, subject.name, failed, words, {}, failure.line});
      }
    }
  }
  if (fails_to_plan) append(reasons, reasons_for_late_input(subject.run, subject.name));
  return reasons;
}

Reasons reasons_for_action(const diff::CanonicalRun& run, NameId name) {
  return ActionChain(run).from(name);
}

}  // namespace tfgd::explain
