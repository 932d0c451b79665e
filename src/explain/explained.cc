#include "explain/explained.h"

#include <optional>
#include <string>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "check/examine.h"
#include "dialect/step_roles.h"
#include "explain/causes/plan_causes.h"
#include "graph/sorting.h"

namespace tfgd::explain {
namespace {

using check::Check;
using Kind = Reason::Kind;

/// The flag turns the edges of a destruction round, and so closes many a cycle.
Reason flag_in_cycle(const check::Finding& cycle, const diff::CanonicalRun& run) {
  for (const diff::Link& link : cycle.evidence.value().path) {
    if (link.step == nullptr || link.step->name != dialect::steps::kCreateBeforeDestroy) continue;
    const NameId setter = setter_of_flag(run, run.resource_of(link.from));
    if (setter != kNoName) return {Kind::create_before_destroy, setter};
  }
  return {};
}

/// Finds the difference between two runs from which a finding follows.
class Differences {
 public:
  explicit Differences(const check::Result& result) : inputs_(result) {}

  Reason behind(const check::Finding& finding) {
    switch (finding.check) {
      case Check::ordering_lost:
      case Check::ordering_reversed:
      case Check::instance_ordering_lost:
      case Check::declared_ordering_lost:
        return orderings_.explain(finding, Side::old_run);
      case Check::ordering_added:
        return orderings_.explain(finding, Side::new_run);
      case Check::cycle:
        return finding.evidence ? behind_cycle(finding) : Reason{};
      case Check::action_changed:
        return plans_.of_action(finding);
      case Check::read_moved:
        return plans_.of_read(finding);
      case Check::resource_added:
      case Check::resource_removed:
        return plans_.of_lone_resource(finding);
      default:
        return {};
    }
  }

 private:
  [[nodiscard]] Reason behind_cycle(const check::Finding& cycle) const {
    const std::vector<diff::Link>& path = cycle.evidence.value().path;
    const std::vector<std::size_t>& new_links = std::get<check::Cycle>(cycle.payload).new_links;
    for (const std::size_t at : new_links) {
      if (auto reason = inputs_.changed_reference(path[at], Side::new_run)) return *reason;
    }
    for (const std::size_t at : new_links) {
      if (auto reason = inputs_.changed_flag(path[at].from)) return *reason;
    }
    return {};
  }

  Inputs inputs_;
  OrderingCauses orderings_{inputs_};
  PlanCauses plans_{inputs_, orderings_};
};

/// What one run says of a finding.
Reasons facts_behind(const check::Finding& finding, const check::Result& result) {
  const diff::CanonicalRun& run = *result.new_run;
  if (const auto* action = finding.as<check::ActionChanged>();
      action != nullptr && !action->instances.empty()) {
    return reasons_for_action(run, graph::first_by_name(action->instances, result.names()));
  }
  if (const auto* read = finding.as<check::ReadMoved>()) {
    const Side late = read->now == model::ReadTime::before_apply ? Side::old_run : Side::new_run;
    Reasons reasons = reasons_for_action(result.run(late), finding.subject);
    for (Reason& reason : reasons) reason.side = late;
    return reasons;
  }
  const auto* failure = finding.as<check::VertexFailure>();
  if (failure != nullptr && failure->suspects.size() == 1 &&
      set_has(finding.phases, model::PhaseKind::plan)) {
    return reasons_for_late_input(run, failure->suspects[0]);
  }
  if (finding.as<check::Cycle>() == nullptr) return {};
  const check::Evidence& cycle = finding.evidence.value();
  Reasons reasons = reasons_for_cycle(*run.find(cycle.phase), cycle.path);
  // The finding says where each edge comes from, and its cause who sets the flag.
  std::erase_if(reasons, [](const Reason& reason) {
    return reason.kind == Kind::stored_dependency || reason.kind == Kind::destroyed_last ||
           reason.kind == Kind::sets_flag;
  });
  return reasons;
}

}  // namespace

void explain_findings(Explained& result) {
  result.causes.clear();
  result.reasons.clear();
  std::optional<Differences> differences;
  if (result.old_run != nullptr && !result.findings.empty()) differences.emplace(result);
  std::map<std::string, std::size_t> by_identity;
  for (const check::Finding& finding : result.findings) {
    const std::size_t at = result.position_of(finding);
    Reasons facts = facts_behind(finding, result);
    if (!facts.empty()) result.reasons[at] = std::move(facts);

    Cause cause{differences ? differences->behind(finding) : Reason(), {at}};
    if (cause.kind == Kind::unexplained && finding.as<check::Cycle>() != nullptr) {
      cause = {flag_in_cycle(finding, *result.new_run), {at}};
    }
    const auto [position, is_new] =
        by_identity.try_emplace(identity_of(cause, result), result.causes.size());
    if (is_new) {
      result.causes.push_back(std::move(cause));
      continue;
    }
    Cause& known = result.causes[position->second];
    known.findings.push_back(at);
    append(known.dropped, cause.dropped);
    append(known.gained, cause.gained);
  }
  for (Cause& cause : result.causes) {
    make_set(cause.dropped);
    make_set(cause.gained);
  }
}

Explained explain_run(const diff::CanonicalRun& run) {
  Explained result{check::inspect_run(run)};
  explain_findings(result);
  return result;
}

}  // namespace tfgd::explain
