#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/sorted.h"
#include "check/finders.h"

namespace tfgd::check {
namespace {

/// Whether the scopes differ.
bool find_scope_change(Result& result) {
  const auto& old_scope = result.old_run->run().scope;
  const auto& new_scope = result.new_run->run().scope;
  if (!old_scope || !new_scope || old_scope == new_scope) return false;
  const auto is_unnamed = [](const std::vector<model::Limit>& scope) {
    return scope.size() == 1 && scope[0].address.empty();
  };
  if (!old_scope->empty() && !new_scope->empty() &&
      (is_unnamed(*old_scope) || is_unnamed(*new_scope))) {
    result.notes.emplace_back(note::UnnamedTargets{});
    return false;
  }
  result.findings.push_back(
      {.check = Check::scope_differs, .payload = ScopeDiffers{*old_scope, *new_scope}});
  return true;
}

struct InstanceChange {
  NameId resource = kNoName;
  const model::PlannedChange* change = nullptr;
};

std::map<NameId, InstanceChange> managed_changes(const diff::CanonicalRun& run) {
  std::map<NameId, InstanceChange> changes;
  for (const auto& [address, change] : run.run().planned) {
    const diff::VertexNames& names = run.names_of(address);
    if (names.resource != kNoName && names.kind == model::ObjectKind::resource) {
      changes[names.canonical] = {names.resource, &change};
    }
  }
  return changes;
}

Severity severity_of(const ActionChanged& change) {
  using model::PlannedAction;
  const PlannedAction before = change.before ? change.before->action() : PlannedAction::no_op;
  const PlannedAction now = change.now.action();
  // To destroy what used to be replaced loses it for good.
  const bool is_error = model::is_destructive(now) && before != PlannedAction::destroy &&
                        !(model::replaces(before) && model::replaces(now));
  return is_error ? Severity::error : Severity::warning;
}

model::PhaseKind planning_kind(const model::Run& run) {
  return run.find(model::PhaseKind::plan_destroy) ? model::PhaseKind::plan_destroy
                                                  : model::PhaseKind::plan;
}

/// Whether the log would hold the whole plan, but for lines that are lost.
bool has_torn_plan(const model::Run& run) {
  const model::Phase* plan = run.find(planning_kind(run));
  return plan != nullptr && plan->walk && plan->walk->gap == model::Gap::damaged &&
         (!run.planned.empty() || plan->walk->evals.source == model::EvalSource::action_lines);
}

/// A lost line may be the very one that tells of a replacement.
void find_lost_actions(LogRole role, const std::vector<NameId>& instances, Result& result) {
  const model::Run& run = result.run(role).run();
  if (instances.empty() || !has_torn_plan(run)) return;
  result.findings.push_back({.check = Check::incomplete_log,
                             .phases = {planning_kind(run)},
                             .payload = IncompleteLog{role, IncompleteLog::Lacks::planned_actions,
                                                      model::Gap::damaged, instances}});
}

void find_action_changes(Result& result) {
  const model::Run& old_run = result.old_run->run();
  const model::Run& new_run = result.new_run->run();
  if (!old_run.plan_is_known && !has_torn_plan(old_run)) {
    if (std::ranges::any_of(new_run.planned, [](auto& entry) {
          return model::is_destructive(entry.second.action());
        })) {
      result.notes.emplace_back(note::UnknownOldPlan{});
    }
    return;
  }

  const std::map<NameId, InstanceChange> before = managed_changes(*result.old_run);
  const std::map<NameId, InstanceChange> after = managed_changes(*result.new_run);
  std::map<std::tuple<NameId, std::string_view, std::string_view>, ActionChanged> changes;
  std::vector<NameId> unknown_before;
  std::vector<NameId> unknown_after;
  for (const auto& [instance, now] : after) {
    const auto old = before.find(instance);
    const bool is_new = old == before.end();
    // A resource that is merely new is another finding.
    const std::string_view old_word = is_new ? "" : old->second.change->word();
    if (is_new ? !model::is_destructive(now.change->action()) : old_word == now.change->word())
      continue;
    if (is_new && !old_run.plan_is_known) {
      unknown_before.push_back(instance);
      continue;
    }
    ActionChanged& change = changes[{now.resource, old_word, now.change->word()}];
    if (!is_new) change.before = *old->second.change;
    change.now = *now.change;
    change.instances.push_back(instance);
  }
  for (const auto& [instance, then] : before) {
    if (!after.contains(instance)) unknown_after.push_back(instance);
  }
  find_lost_actions(LogRole::old_log, unknown_before, result);
  find_lost_actions(LogRole::new_log, unknown_after, result);

  for (const auto& [key, change] : changes) {
    result.findings.push_back({.check = Check::action_changed,
                               .severity = severity_of(change),
                               .phases = {planning_kind(new_run)},
                               .subject = std::get<NameId>(key),
                               .payload = change});
  }
}

/// By data source. It is read during the apply if any of its instances is.
std::map<NameId, model::ReadTime> read_times(const diff::CanonicalRun& run) {
  std::map<NameId, model::ReadTime> times;
  for (const auto& [address, time] : run.run().reads) {
    const NameId resource = run.names_of(address).resource;
    if (resource != kNoName) times[resource] = std::max(times[resource], time);
  }
  return times;
}

void find_moved_reads(Result& result) {
  const std::map<NameId, model::ReadTime> before = read_times(*result.old_run);
  for (const auto& [data_source, time] : read_times(*result.new_run)) {
    const auto old = before.find(data_source);
    if (old == before.end() || old->second == time) continue;
    const bool is_earlier = time == model::ReadTime::before_apply;
    result.findings.push_back(
        {.check = Check::read_moved,
         .phases = {is_earlier ? model::PhaseKind::plan : model::PhaseKind::apply},
         .subject = data_source,
         .payload = ReadMoved{time}});
  }
}

/// Whether an address that the run lacks is really not in its configuration.
bool lists_all_resources(const model::Run& run) {
  return std::ranges::any_of(run.phases, [](const model::Phase& phase) {
    return phase.build.is_whole() &&
           (phase.kind == model::PhaseKind::validate || model::is_gated(phase.kind) ||
            phase.kind == model::PhaseKind::input);
  });
}

bool is_targeted(const diff::CanonicalRun& view) {
  return view.run().scope && !view.run().scope->empty();
}

void find_resources_only_in(const diff::CanonicalRun& run, const diff::CanonicalRun& other,
                            Check check, Result& result) {
  if (!lists_all_resources(other.run())) return;
  // Only some versions hold validation to the targets.
  const bool gated_only = is_targeted(run) || is_targeted(other);
  const std::vector<NameId> declared = other.resources();
  for (const NameId resource : run.resources(gated_only)) {
    const model::Existence here = run.existence(resource);
    const bool exists_here = diff::exists(here, other.existence(resource));
    const bool exists_there = diff::exists(other.existence(resource), run.existence(resource));
    const bool is_declared = set_has(declared, resource);
    // It may be only declared on both sides.
    if (here == model::Existence::unknown && other.run().omits_declared) continue;
    if (!exists_here || (is_declared && exists_there)) continue;
    result.findings.push_back(
        {.check = check, .subject = resource, .payload = LoneResource{is_declared}});
  }
}

}  // namespace

void find_plan_changes(Result& result) {
  const bool scopes_differ = find_scope_change(result);
  const std::size_t first = result.findings.size();
  find_action_changes(result);
  find_moved_reads(result);
  find_resources_only_in(*result.new_run, *result.old_run, Check::resource_added, result);
  find_resources_only_in(*result.old_run, *result.new_run, Check::resource_removed, result);
  if (!scopes_differ) return;
  // Runs of different scope differ in all of those, for that one reason.
  for (Finding& finding : std::span(result.findings).subspan(first)) {
    result.held_back.push_back({Check::scope_differs, std::move(finding)});
  }
  result.findings.resize(first);
}

}  // namespace tfgd::check
