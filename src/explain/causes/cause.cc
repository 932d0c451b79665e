#include "explain/causes/cause.h"

#include <map>
#include <tuple>
#include <utility>

#include "base/sorted.h"
#include "dialect/step_roles.h"
#include "explain/causes/plan_causes.h"

namespace tfgd::explain {
namespace {

/// The flag turns the edges of a destruction round, and so closes many a cycle.
std::optional<Cause> flag_in_cycle(const check::Finding& cycle, const check::Result& result) {
  const diff::CanonicalRun& run = *result.new_run;
  for (const diff::Link& link : cycle.evidence.value().path) {
    if (link.step == nullptr || link.step->name != dialect::steps::kCreateBeforeDestroy) continue;
    const NameId setter = setter_of_flag(run, run.resource_of(link.from));
    if (setter != kNoName) {
      return Cause{.kind = Cause::Kind::create_before_destroy, .subject = setter};
    }
  }
  return std::nullopt;
}

/// Explains the findings of two runs, one at a time.
class Explainer {
 public:
  explicit Explainer(const check::Result& result) : inputs_(result) {}

  Cause explain(const check::Finding& finding) {
    switch (finding.check) {
      case check::Check::ordering_lost:
      case check::Check::ordering_reversed:
      case check::Check::instance_ordering_lost:
      case check::Check::declared_ordering_lost:
        return orderings_.explain(finding, {finding.from, finding.to}, Side::old_run);
      case check::Check::ordering_added:
        return orderings_.explain(finding, {finding.from, finding.to}, Side::new_run);
      case check::Check::cycle:
        return finding.evidence ? of_cycle(finding) : Cause{};
      case check::Check::action_changed:
        return plans_.of_action(finding);
      case check::Check::read_moved:
        return plans_.of_read(finding);
      case check::Check::resource_added:
      case check::Check::resource_removed:
        return plans_.of_lone_resource(finding);
      default:
        return {};
    }
  }

 private:
  [[nodiscard]] Cause of_cycle(const check::Finding& cycle) const {
    const std::vector<diff::Link>& path = cycle.evidence.value().path;
    const std::vector<std::size_t>& new_links = std::get<check::Cycle>(cycle.payload).new_links;
    for (const std::size_t at : new_links) {
      if (auto cause = inputs_.changed_reference(path[at], Side::new_run)) return *cause;
    }
    for (const std::size_t at : new_links) {
      if (auto cause = inputs_.changed_flag(path[at].from)) return *cause;
    }
    return flag_in_cycle(cycle, inputs_.result()).value_or(Cause{});
  }

  Inputs inputs_;
  OrderingCauses orderings_{inputs_};
  PlanCauses plans_{inputs_, orderings_};
};

/// Makes one of the causes that are the same change.
class CauseList {
 public:
  void add(Cause cause, std::size_t finding) {
    std::size_t position = causes_.size();
    if (cause.kind != Cause::Kind::unexplained) {
      position = positions_.try_emplace(key_of(cause), position).first->second;
    }
    if (position == causes_.size()) {
      causes_.push_back(std::move(cause));
    } else {
      Cause& known = causes_[position];
      add_to(known.dropped, cause.dropped);
      add_to(known.gained, cause.gained);
    }
    causes_[position].findings.push_back(finding);
  }

  std::vector<Cause> take() && {
    for (Cause& cause : causes_) {
      make_set(cause.dropped);
      make_set(cause.gained);
    }
    return std::move(causes_);
  }

 private:
  using Key = std::tuple<Cause::Kind, Origin, NameId, std::string_view, std::optional<Side>>;

  static Key key_of(const Cause& cause) {
    const bool has_step = cause.kind == Cause::Kind::step && cause.edge->step != nullptr;
    // A vertex that swaps one reference for another has changed once.
    const bool has_side = cause.kind != Cause::Kind::references;
    return {cause.kind, cause.origin, cause.subject,
            has_step ? cause.edge->step->name : cause.module,
            has_side ? std::optional(cause.side) : std::nullopt};
  }

  static void add_to(std::vector<NameId>& names, const std::vector<NameId>& more) {
    for (const NameId name : more) {
      if (names.empty() || names.back() != name) names.push_back(name);
    }
  }

  std::vector<Cause> causes_;
  std::map<Key, std::size_t> positions_;
};

}  // namespace

std::vector<Cause> find_causes(const check::Result& result) {
  std::optional<Explainer> explainer;
  if (result.old_run != nullptr && !result.findings.empty()) explainer.emplace(result);
  CauseList causes;
  for (std::size_t at = 0; at < result.findings.size(); ++at) {
    const check::Finding& finding = result.findings[at];
    if (explainer) {
      causes.add(explainer->explain(finding), at);
    } else if (finding.as<check::Cycle>() != nullptr) {
      causes.add(flag_in_cycle(finding, result).value_or(Cause{}), at);
    } else {
      causes.add({}, at);
    }
  }
  return std::move(causes).take();
}

}  // namespace tfgd::explain
