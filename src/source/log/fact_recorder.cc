#include "source/log/fact_recorder.h"

#include <algorithm>
#include <utility>

#include "base/sorted.h"
#include "base/text.h"
#include "dialect/fact_line.h"
#include "model/address.h"

namespace tfgd::source {

using dialect::Topic;

void FactRecorder::on_message(const dialect::Message& message, const Whereabouts& where) {
  last_topic_ = message.topic;
  switch (message.topic) {
    case Topic::provider_locked:
    case Topic::provider_start:
      if (const auto provider = message.topic == Topic::provider_locked
                                    ? dialect::parse_locked_provider(message.rest)
                                    : dialect::parse_started_provider(message.rest)) {
        run_.providers = set_either(run_.providers, {*provider});
      }
      break;
    case Topic::moved:
      if (const auto move = dialect::parse_move(message.rest)) {
        const NameId from = own_names_.intern(move->first);
        moves_[from] = own_names_.intern(move->second);
      }
      break;
    case Topic::move_skipped:
      if (const auto move = dialect::parse_skipped_move(message.rest)) {
        moves_.erase(own_names_.intern(move->first));
      }
      break;
    case Topic::trigger:
      if (const auto trigger = dialect::parse_trigger(message.rest)) {
        const NameId reference = own_names_.intern(trigger->second);
        reasons_[own_names_.intern(trigger->first)].trigger = {reference, where.line};
      }
      break;
    case Topic::instance_diff:  // In 0.8, before any line has shown that the last walk is over.
      if (auto forcing = dialect::parse_forcing_attributes(message.rest, storage_)) {
        reasons_[own_names_.intern(forcing->instance)].forcing_attributes = {
            std::move(forcing->attributes), where.line};
      }
      break;
    case Topic::filtered:
      on_untargeted(message.rest, where);
      break;
    default:
      if (!where.in_walk) on_build_message(message, where);
  }
}

void FactRecorder::on_build_message(const dialect::Message& message, const Whereabouts& where) {
  switch (message.topic) {
    case Topic::place:
      // Every build repeats the places, but only a plan has those of `removed` blocks.
      if (!has_places_ || dialect::places_removed_block(message.rest)) on_place(message.rest);
      break;
    case Topic::dependencies:
      on_dependencies(message.rest, where.line, &model::ResourceFacts::dependencies);
      break;
    case Topic::read_dependencies:
      if (where.phase != model::PhaseKind::plan) break;
      on_dependencies(message.rest, where.line, &model::ResourceFacts::read_after);
      break;
    case Topic::create_before_destroy:
      // In an apply graph, a destruction claims even an inherited flag as its own.
      if (where.phase == model::PhaseKind::plan) on_create_before_destroy(message.rest, where.line);
      break;
    case Topic::stored_dependency:
      if (const auto edge = dialect::parse_stored_dependency(message.rest)) {
        stored_dependencies_.push_back(
            {{own_names_.intern(edge->first), own_names_.intern(edge->second)}, where.line});
      }
      break;
    case Topic::found_change:
      on_found_change(message.rest);
      break;
    default:
      break;
  }
}

void FactRecorder::on_body(std::string_view text) {
  if (last_topic_ != Topic::move_statements) return;
  if (const auto move = dialect::parse_move_statement(text)) {
    const NameId from = own_names_.intern(move->first);
    moves_[from] = own_names_.intern(move->second);
  }
}

void FactRecorder::on_place(std::string_view text) {
  if (std::optional<dialect::PlaceLine> line = dialect::parse_place(text, storage_)) {
    resources_[resource_of(line->vertex)].place = std::move(line->place);
  }
}

void FactRecorder::on_dependencies(std::string_view text, LineNumber line,
                                   std::optional<model::ResourceList> model::ResourceFacts::*list) {
  std::optional<dialect::NamePair> parts = dialect::parse_dependencies(text);
  if (!parts || !model::parse_address(parts->first).is_resource_or_data()) return;
  // A list may be as long as the configuration, and is repeated for every build and instance.
  std::optional<model::ResourceList>& known = resources_[resource_of(parts->first)].*list;
  if (known) return;
  known = {.line = line};
  while (!parts->second.empty()) {
    const std::string_view name = dialect::take_listed_name(parts->second);
    known->resources.push_back(contains(name, "[") ? resource_of(name) : own_names_.intern(name));
  }
}

void FactRecorder::on_create_before_destroy(std::string_view text, LineNumber line) {
  const auto vertices = dialect::parse_create_before_destroy(text);
  if (!vertices) return;
  // An orphan or a deposed object has the flag that the state gives it.
  const model::Role role = model::parse_address(vertices->first).role;
  if (role != model::Role::plain && role != model::Role::expand) return;
  const NameId source = vertices->second.empty() ? kNoName : resource_of(vertices->second);
  const NameId resource = resource_of(vertices->first);
  if (source != resource) resources_[resource].create_before_destroy = {source, line};
}

void FactRecorder::on_found_change(std::string_view text) {
  const std::optional<dialect::NamePair> object = dialect::parse_found_change(text);
  if (!object) return;
  if (text.starts_with("Create ") || text.starts_with("Read "))
    stateless_.insert(own_names_.intern(object->first));
  if (!object->second.empty()) run_.deposed_keys.push_back(printable(object->second));
  // Without a plan, as when a saved one is applied, these lines are all that tells of instances.
  if (run_.planned.empty()) note(object->first, model::Existence::exists);
}

void FactRecorder::on_untargeted(std::string_view text, const Whereabouts& where) {
  const std::optional<std::string_view> vertex = dialect::parse_untargeted(text, storage_);
  if (!vertex) return;
  has_seen_targeting_ = true;
  untargeted_.try_emplace(own_names_.intern(*vertex), where.line);
  // What is removed from a resource's subgraph is an instance.
  if (where.in_walk && where.phase == model::PhaseKind::plan) {
    note(*vertex, model::Existence::exists);
  }
}

void FactRecorder::on_action(const dialect::ActionLine& action, const Whereabouts& where) {
  const model::PhaseKind kind = where.phase.value_or(model::PhaseKind::eval);
  if (model::is_planning(kind) && !action.planned_change.empty()) {
    run_.planned[names_.intern(action.address)] =
        model::PlannedChange(printable(action.planned_change), where.line);
  }
  if (!action.read) return;
  const NameId data_source = names_.intern(action.address);
  if (model::is_applying(kind)) {
    // The plan has the last word: a check block's data source is read in both.
    run_.reads.try_emplace(data_source, model::ReadTime::during_apply);
  } else if (kind != model::PhaseKind::refresh || action.read == model::ReadTime::before_apply) {
    run_.reads[data_source] = *action.read;
  }
  if (model::is_planning(kind) && action.read == model::ReadTime::during_apply) {
    reasons_[own_names_.intern(action.address)].late_read = {action.late_cause, where.line};
  }
}

void FactRecorder::on_plan_start() {
  run_.planned.clear();
  reasons_.clear();
}

/// For an instance that is not in the state, Terraform takes the configuration's dependencies, and
/// calls them stored all the same. The edge is stored only if it is the other end that has it.
bool FactRecorder::is_from_configuration(graph::Edge dependency) {
  if (!stateless_.contains(dependency.from)) return false;
  const NameId awaited = resource_of(std::string(own_names_[dependency.to]));
  const auto waiter = resources_.find(resource_of(std::string(own_names_[dependency.from])));
  return waiter == resources_.end() || !waiter->second.dependencies ||
         std::ranges::count(waiter->second.dependencies->resources, awaited) > 0;
}

void FactRecorder::complete(model::Phase& phase, const Census& census) {
  model::Build& build = phase.build;
  // A lost line could be a place, and so could one that a cut log starts after.
  has_places_ = has_places_ || (phase.walk && phase.walk->gap == model::Gap::none &&
                                build.steps_gap != model::Gap::damaged &&
                                phase.kind == model::PhaseKind::validate);
  for (const auto& [own, line] : std::exchange(stored_dependencies_, {})) {
    if (is_from_configuration(own)) continue;
    const graph::Edge edge{in_log(own.from), in_log(own.to)};
    if (set_has(build.graph.edges, edge) || set_has(build.graph.edges, edge.reversed())) {
      build.stored_dependencies.try_emplace(edge, line);
    }
  }
  stateless_.clear();
  for (const auto& [own, line] : std::exchange(untargeted_, {})) {
    build.untargeted[in_log(own)] = line;
  }
  if (model::is_planning(phase.kind) && phase.walk) take_census(phase, census);
}

/// A resource without instances keeps its vertex in the plan graph, and expands to nothing.
void FactRecorder::take_census(const model::Phase& phase, const Census& census) {
  for (const NameId instance : census.instances) note(names_[instance], model::Existence::exists);
  const model::Walk& walk = *phase.walk;
  if (phase.kind != model::PhaseKind::plan || walk.gap != model::Gap::none) return;

  std::vector<NameId> failed;
  for (const model::Failure& failure : walk.failures) {
    failed.insert(failed.end(), failure.suspects.begin(), failure.suspects.end());
  }
  const std::vector<NameId> expanded = set_minus(as_set(census.expanded), as_set(failed));
  for (const model::Node& node : phase.build.graph.nodes) {
    const model::Role role = model::parse_address(names_[node.name]).role;
    if (role == model::Role::orphan || role == model::Role::deposed) {
      note(names_[node.name], model::Existence::exists);
    } else if ((role == model::Role::plain || role == model::Role::expand) &&
               set_has(expanded, node.name)) {
      note(names_[node.name], model::Existence::declared);
    }
  }
}

NameId FactRecorder::resource_of(std::string_view name) {
  const model::Address address = model::parse_address(name);
  if (address.kind == model::ObjectKind::provider || !address.has_keys()) {
    return own_names_.intern(address.base);
  }
  return own_names_.intern(model::resource_of(address));
}

void FactRecorder::note(std::string_view name, model::Existence existence) {
  if (!model::parse_address(name).is_resource_or_data()) return;
  model::Existence& known = resources_[resource_of(name)].existence;
  known = std::max(known, existence);
}

NameId FactRecorder::in_log(NameId own) {
  if (own == kNoName) return kNoName;
  in_log_.resize(own_names_.size(), kNoName);
  if (in_log_[own] == kNoName) in_log_[own] = names_.intern(own_names_[own]);
  return in_log_[own];
}

void FactRecorder::finish() {
  const auto translate = [&](std::optional<model::ResourceList>& list) {
    if (!list) return;
    for (NameId& resource : list->resources) resource = in_log(resource);
    make_set(list->resources);
  };
  // Once told to stop, a walk may pass over a resource without expanding it.
  const bool was_stopped = run_.ending == model::Ending::interrupted;
  for (auto& [own, facts] : resources_) {
    translate(facts.dependencies);
    translate(facts.read_after);
    if (auto& flag = facts.create_before_destroy)
      flag->inherited_from = in_log(flag->inherited_from);
    if (was_stopped && facts.existence == model::Existence::declared) {
      facts.existence = model::Existence::unknown;
    }
    run_.resources[in_log(own)] = std::move(facts);
  }
  for (auto& [own, reasons] : reasons_) {
    if (reasons.trigger) reasons.trigger->reference = in_log(reasons.trigger->reference);
    run_.reasons[in_log(own)] = std::move(reasons);
  }
  for (const auto& [from, to] : moves_) {
    const NameId logged = in_log(from);
    run_.moves[logged] = in_log(to);
  }
  make_set(run_.deposed_keys);
}

}  // namespace tfgd::source
