// What -target and -exclude did to an instance. The last plan decides: a destroy plan follows one
// that only refreshes, and whose targeting works the other way round.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "base/text.h"
#include "explain/reasons.h"
#include "graph/paths.h"
#include "graph/sorting.h"

namespace tfgd::explain {
namespace {

using Kind = Reason::Kind;

/// Whether a target names the address, its resource, or a module that it is in.
bool is_named_by(const std::string& target, std::string_view address) {
  return model::Glob(target).covers(address) || model::Glob(target + ".**").covers(address);
}

class TargetReasons {
 public:
  explicit TargetReasons(const Subject& subject)
      : subject_(subject),
        run_(subject.run),
        destroys_(run_.find(model::PhaseKind::plan_destroy) != nullptr) {
    for (const model::Limit& limit : run_.run().scope.value_or(std::vector<model::Limit>())) {
      if (!limit.excludes && !limit.address.empty()) targets_.push_back(limit.address);
    }
    for (const diff::InstanceFacts& instance : run_.instances_of(subject.name)) {
      if (instance.change != nullptr && subject.has_instance(instance.name))
        planned_.push_back(instance.name);
    }
    planned_ = graph::by_name(std::move(planned_), run_.shared());
  }

  Reasons take() && {
    for (const diff::CanonicalPhase& phase : run_.phases()) add_removals(phase);
    std::ranges::stable_sort(reasons_, {},
                             [&](const Reason& reason) { return run_.shared()[reason.subject]; });
    // What is read while planning has no planned change.
    const diff::CanonicalPhase* plan = run_.find(model::PhaseKind::plan);
    const bool is_in_graph =
        !destroys_ && plan != nullptr && plan->actions().contains(subject_.name);
    if (planned_.empty() && is_in_graph && reasons_.empty()) planned_ = {subject_.name};
    const Reasons taken = why_taken();
    reasons_.insert(reasons_.begin(), taken.begin(), taken.end());
    return std::move(reasons_);
  }

 private:
  void add_removals(const diff::CanonicalPhase& phase) {
    if (!model::is_gated(phase.kind()) && phase.kind() != model::PhaseKind::plan_destroy) return;
    for (const auto& [vertex, line] : phase.build().untargeted) {
      const diff::VertexNames& names = phase.names_of(vertex);
      if (names.action == kNoName || !subject_.has(names) || is_belied(phase, names)) continue;
      const auto is_said = [&](const Reason& said) {
        const std::string_view base = run_.address(said.subject).base;
        return base == run_.address(names.instance).base || base == run_.shared()[subject_.name];
      };
      if (std::ranges::any_of(reasons_, is_said)) continue;
      reasons_.push_back({.kind = Kind::left_out,
                          .subject = names.instance,
                          .words = {std::string(name_of(phase.kind()))},
                          .line = line});
    }
  }

  /// By what the plan did after all. A destroy plan's vertices have no keys.
  [[nodiscard]] bool is_belied(const diff::CanonicalPhase& phase,
                               const diff::VertexNames& removed) const {
    const model::Address& address = run_.address(removed.instance);
    if (!address.has_keys() && !model::is_applying(phase.kind()))
      return !run_.instances_of(subject_.name).empty();
    return destroys_ && phase.kind() == model::PhaseKind::plan &&
           std::ranges::any_of(planned_,
                               [&](NameId one) { return run_.shared()[one] == address.base; });
  }

  [[nodiscard]] Reasons why_taken() const {
    Reasons reasons;
    Reason named{Kind::targeted, subject_.name};
    NameId unnamed = kNoName;
    for (const NameId instance : planned_) {
      const auto target = std::ranges::find_if(targets_, [&](const std::string& one) {
        return is_named_by(one, run_.shared()[instance]);
      });
      if (target != targets_.end()) named.words.push_back(printable(*target));
      if (target == targets_.end() && unnamed == kNoName) unnamed = instance;
    }
    make_set(named.words);
    if (!named.words.empty()) reasons.push_back(std::move(named));
    if (unnamed == kNoName) return reasons;
    if (std::optional<Reason> reason = why_pulled_in(unnamed))
      reasons.push_back(*std::move(reason));
    return reasons;
  }

  /// A target needs what it depends on, and its destruction that of what depends on it.
  [[nodiscard]] std::optional<Reason> why_pulled_in(NameId instance) const {
    const diff::CanonicalPhase* phase =
        run_.find(destroys_ ? model::PhaseKind::destroy : model::PhaseKind::plan);
    if (phase == nullptr) phase = run_.find(model::PhaseKind::plan_destroy);
    if (phase == nullptr) return std::nullopt;
    std::vector<graph::Vertex> sources;
    graph::Group own;
    for (const model::Node& node : phase->build().graph.nodes) {
      const diff::VertexNames& names = phase->names_of(node.name);
      const model::Address& address = run_.address(names.canonical);
      const auto is_its_target = [&](const std::string& target) {
        return is_named_by(address.has_keys() ? target : model::without_keys(target), address.base);
      };
      if (names.resource == subject_.name) {
        if (!address.has_keys() || address.base == run_.shared()[instance])
          own.push_back(node.name);
      } else if (std::ranges::any_of(targets_, is_its_target)) {
        sources.push_back(node.name);
      }
    }
    Reason reason{destroys_ ? Kind::destroyed_with_target : Kind::kept_for_target, instance};
    reason.path = graph::Search(phase->graph()).shortest_path(sources, as_set(std::move(own)));
    if (reason.path.empty()) return std::nullopt;
    reason.other = phase->names_of(reason.path.front()).resource;
    for (NameId& vertex : reason.path) vertex = phase->names_of(vertex).shown;
    if (!destroys_ || reason.other == kNoName) reason.other = reason.path.front();
    return reason;
  }

  const Subject& subject_;
  const diff::CanonicalRun& run_;
  bool destroys_;
  std::vector<std::string> targets_;
  std::vector<NameId> planned_;  ///< The subject's instances that the plan took in, by name.
  Reasons reasons_;
};

}  // namespace

Reasons reasons_for_targeting(const Subject& subject) {
  return TargetReasons(subject).take();
}

}  // namespace tfgd::explain
