#include "explain/causes/plan_causes.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace tfgd::explain {
namespace {

using model::PlannedAction;

/// The module calls on the way to a resource, from the outermost, each with its final dot.
std::vector<std::string_view> modules_around(const model::Address& address) {
  std::vector<std::string_view> modules;
  const std::vector<std::string_view> segments = model::segments_of(address.module);
  for (std::size_t at = 1; at < segments.size(); at += 2) {
    const auto start = static_cast<std::size_t>(segments[at].data() - address.module.data());
    modules.push_back(address.module.substr(0, start + segments[at].size() + 1));
  }
  return modules;
}

bool waits_for_a_change(const diff::CanonicalRun& run, NameId data_source) {
  return std::ranges::any_of(run.instances_of(data_source), [](const diff::InstanceFacts& facts) {
    return facts.is_read_late() &&
           facts.reasons->late_read->cause == model::LateRead::Cause::pending_change;
  });
}

/// How far an action goes, of those that an unknown value can bring about; none for the others.
std::optional<int> weight_of(PlannedAction action) {
  if (action == PlannedAction::no_op) return 0;
  if (action == PlannedAction::update) return 1;
  return model::replaces(action) ? std::optional(2) : std::nullopt;
}

}  // namespace

PlanCauses::PlanCauses(const Inputs& inputs, OrderingCauses& orderings) : inputs_(inputs) {
  for (const check::Finding& finding : inputs.result().findings) {
    const auto* read = finding.as<check::ReadMoved>();
    if (read == nullptr) continue;
    const Side side = read->now == model::ReadTime::during_apply ? Side::new_run : Side::old_run;
    late_side_[finding.subject] = side;
    reads_[finding.subject] = explain_read(finding.subject, side, orderings);
  }
  if (reads_.empty()) return;
  find_readers(Side::old_run);
  find_readers(Side::new_run);
}

Reason PlanCauses::explain_read(NameId data_source, Side side, OrderingCauses& orderings) const {
  const diff::CanonicalRun& run = inputs_.result().run(side);
  Reason cause{.kind = Reason::Kind::late_read, .subject = data_source, .side = side};
  const std::optional<model::ResourceList>& awaited = run.facts_of(data_source).read_after;
  if (!awaited) return cause;
  bool is_pending_in_both = false;
  for (const NameId logged : awaited->resources) {
    const NameId resource = run.resource_in_fact(logged);
    if (resource == kNoName || !has_pending_change(run, resource)) continue;
    if (auto reference = orderings.by_reference({data_source, resource}, side)) return *reference;
    is_pending_in_both =
        is_pending_in_both || has_pending_change(inputs_.result().run(opposite(side)), resource);
  }
  if (is_pending_in_both && waits_for_a_change(run, data_source) &&
      inputs_.leaves_only_engine(data_source)) {
    cause.origin = Origin::engine;
  }
  return cause;
}

void PlanCauses::find_readers(Side side) {
  const diff::CanonicalRun& run = inputs_.result().run(side);
  const graph::Digraph referrers =
      graph::Digraph(run.shared().size(), inputs_.references(side)).reversed();
  std::map<NameId, NameId>& readers = readers_[side];
  for (const auto& [data_source, late_side] : late_side_) {
    if (late_side != side) continue;
    for (std::vector<NameId> pending{data_source}; !pending.empty();) {
      const NameId value = pending.back();
      pending.pop_back();
      for (const NameId reader : referrers.successors(value)) {
        // A value passes through variables, locals and outputs.
        const model::ObjectKind kind = run.address(reader).kind;
        const bool passes = kind == model::ObjectKind::variable || kind == model::ObjectKind::value;
        if (readers.emplace(reader, data_source).second && passes) pending.push_back(reader);
      }
    }
  }
}

Reason PlanCauses::of_action(const check::Finding& finding) const {
  const auto& change = std::get<check::ActionChanged>(finding.payload);
  if (!change.before) return {};
  const std::optional<int> before = weight_of(change.before->action());
  const std::optional<int> after = weight_of(change.now.action());
  if (!before || !after) return {};
  if (before == after) return inputs_.changed_flag(finding.subject).value_or(Reason{});

  const auto readers = readers_.find(after > before ? Side::new_run : Side::old_run);
  if (readers == readers_.end()) return {};
  const auto read = readers->second.find(finding.subject);
  return read == readers->second.end() ? Reason{} : reads_.at(read->second);
}

Reason PlanCauses::of_lone_resource(const check::Finding& finding) {
  const Side side = finding.check == check::Check::resource_added ? Side::new_run : Side::old_run;
  const diff::CanonicalRun& run = inputs_.result().run(side);
  const diff::CanonicalRun& other = inputs_.result().run(opposite(side));
  Reason cause{.kind = Reason::Kind::declaration, .subject = finding.subject, .side = side};
  // One without a place may be in the state alone, and one that both declare may be switched off
  // by anything that its `count` reads.
  if (run.place_of(finding.subject) != nullptr && other.place_of(finding.subject) == nullptr &&
      other.existence(finding.subject) == model::Existence::unknown) {
    cause.origin = Origin::configuration;
  }
  for (const std::string_view module : modules_around(run.address(finding.subject))) {
    if (modules_of(opposite(side)).contains(module)) continue;
    cause.subject = kNoName;
    cause.words = {std::string(model::call_of(module))};
    break;
  }
  return cause;
}

const std::set<std::string_view>& PlanCauses::modules_of(Side side) {
  const auto [known, is_new] = modules_.try_emplace(side);
  if (!is_new) return known->second;
  const diff::CanonicalRun& run = inputs_.result().run(side);
  for (const NameId resource : run.resources()) {
    const std::vector<std::string_view> modules = modules_around(run.address(resource));
    known->second.insert(modules.begin(), modules.end());
  }
  return known->second;
}

}  // namespace tfgd::explain
