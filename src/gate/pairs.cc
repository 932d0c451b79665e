#include "gate/pairs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/lists.h"
#include "base/sorted.h"
#include "base/text.h"

namespace tfgd::gate {
namespace {

namespace stack_note = comparison::stack_note;
using model::Setback;

/// From the root, or as it was typed where there is no repository.
std::string from_root(const repository::Stack& found, const Path& path) {
  const repository::Configuration& side = found.either_side();
  const Path start = side.root.empty() ? found.name : found.path;
  const Path whole = (start / path.lexically_relative(side.directory)).lexically_normal();
  return printable((whole.has_filename() ? whole : whole.parent_path()).native());
}

/// What Terraform's places are relative to.
std::string root_module_of(const repository::Stack& found, const repository::Configuration& side) {
  if (!side.unit_source.empty()) {
    return from_root(
        found, found.either_side().directory / side.unit_source.lexically_relative(side.directory));
  }
  const bool is_fetched = side.is_unit && !std::ranges::any_of(side.files->names_in(side.directory),
                                                               repository::is_configuration_file);
  return from_root(found, found.either_side().directory / (is_fetched ? ".terragrunt-cache" : ""));
}

std::optional<Setback> setback_in(const Planned& planned, const capture::CapturedSide& side,
                                  model::Scenario scenario) {
  if (!capture::allows(planned.state, scenario)) {
    const bool is_empty = planned.state == capture::StateKind::empty;
    return Setback{is_empty ? Setback::Kind::empty_state : Setback::Kind::encrypted_state};
  }
  if (const capture::Plan* plan = side.find(planned.workspace, scenario))
    return plan->failure ? std::optional(plan->failure->setback) : std::nullopt;
  return side.failure ? side.failure->setback : Setback{Setback::Kind::not_tried};
}

void add_once(comparison::StackNote note, std::vector<comparison::StackNote>& notes) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

/// That which the user has to deal with.
const capture::Failure* chief_failure(const Planned& planned, const capture::CapturedSide& side) {
  const capture::Plan* first = side.find(planned.workspace, planned.stack.scenarios.front());
  const std::optional<capture::Failure>& failure = first == nullptr ? side.failure : first->failure;
  return failure ? &*failure : nullptr;
}

bool is_same_in_all(const capture::CapturedSide& one, const capture::CapturedSide& other) {
  return one.release && other.release && one.release->title() == other.release->title() &&
         one.variant.configuration.directory == other.variant.configuration.directory &&
         one.variant.configuration.files == other.variant.configuration.files;
}

void compare_set_ups(const capture::CapturedSide& old_side, const capture::CapturedSide& new_side,
                     std::vector<comparison::StackNote>& notes) {
  for (const auto& [provider, version] : old_side.providers) {
    const auto other = new_side.providers.find(provider);
    if (other != new_side.providers.end() && other->second != version)
      notes.emplace_back(stack_note::ProviderDiffers{provider, version, other->second});
  }
  if (is_same_in_all(old_side, new_side))
    notes.emplace_back(stack_note::ComparedWithItself{new_side.release->title()});
}

std::optional<check::BackendChanged> move_of_state(const capture::CapturedSide& old_side,
                                                   const capture::CapturedSide& new_side) {
  if (!old_side.backend || !new_side.backend) return std::nullopt;
  check::BackendChanged change{printable(old_side.backend->type),
                               printable(new_side.backend->type)};
  if (change.old_type != change.new_type) return change;
  change.settings = capture::moved_settings(*old_side.backend, *new_side.backend);
  const auto workspace_of = [](const capture::CapturedSide& side) {
    return side.variant.configuration.inputs.workspace.value_or(
        std::string(capture::kDefaultWorkspace));
  };
  if (workspace_of(old_side) != workspace_of(new_side)) change.settings.emplace_back("workspace");
  return change.settings.empty() ? std::nullopt : std::optional(change);
}

}  // namespace

std::vector<Planned> workspaces_of(const Job& job, const repository::Stack& found,
                                   const capture::Stack& stack) {
  if (!stack.footing) return {{job, found, stack}};
  return mapped(stack.footing->states, [&](const capture::StackState& one) {
    return Planned{job, found, stack, one.workspace, one.state.kind()};
  });
}

comparison::StackSide attempts_of(const Planned& planned, const capture::CapturedSide& side) {
  comparison::StackSide made{
      .name = name_in(planned.found, planned.workspace),
      .directory = root_module_of(planned.found, side.variant.configuration)};
  for (const model::Scenario scenario : planned.stack.scenarios) {
    const capture::Plan* plan = side.find(planned.workspace, scenario);
    comparison::Attempt attempt =
        comparison::attempt_of(plan == nullptr ? nullptr : plan->log, scenario);
    attempt.setback = setback_in(planned, side, scenario);
    if (attempt.setback && attempt.setback->place)
      attempt.setback->place = attempt.setback->place->within(made.directory);
    attempt.is_required = !planned.job.choice.scenarios.empty() || made.attempts.empty();
    if (plan != nullptr) attempt.passing_cycle = plan->passing_cycle;
    made.attempts.push_back(std::move(attempt));
  }
  return made;
}

void add_notes(const Planned& planned, const capture::CapturedSide& side,
               std::vector<comparison::StackNote>& notes) {
  for (const auto& [constraint, file] : side.lifted.pins)
    add_once(stack_note::LiftedPin{constraint, file, side.release->title()}, notes);
  if (side.lifted.destroy_guards > 0)
    add_once(stack_note::LiftedGuards{side.lifted.destroy_guards}, notes);
  if (!side.invented.variables.empty())
    add_once(stack_note::Invented{side.invented.variables}, notes);
  std::vector<model::Place> fallbacks = side.invented.fallbacks;
  for (model::Place& place : fallbacks)
    place = place.within(root_module_of(planned.found, side.variant.configuration));
  if (!fallbacks.empty()) add_once(stack_note::Fallbacks{as_set(std::move(fallbacks))}, notes);

  const capture::Failure* failure = chief_failure(planned, side);
  using enum Setback::Kind;
  if (failure == nullptr) {
    if (planned.job.is_mock && planned.state == capture::StateKind::empty && planned.found.old_side)
      add_once(stack_note::Remedy{planned.found.path, empty_state}, notes);
    return;
  }
  const Setback& setback = failure->setback;
  if (setback.kind == lacks_variables || setback.kind == lacks_backend ||
      setback.kind == unmendable)
    add_once(stack_note::Remedy{planned.found.path, setback.kind, setback.names}, notes);
  if (!planned.job.kept_logs && !failure->errors.empty())
    add_once(stack_note::ErrorsHidden{}, notes);
}

comparison::StackPair bare_pair(const repository::Stack& found, const std::string& workspace) {
  comparison::StackPair pair;
  const comparison::StackSide side{.name = name_in(found, workspace)};
  if (found.old_side) pair.old_side = side;
  if (found.new_side) pair.new_side = side;
  if (found.old_side && !found.old_name.empty())
    pair.old_side->name.directory = printable(found.old_name);
  return pair;
}

comparison::StackPair pair_of(const Planned& planned, const capture::CapturedSide* old_side,
                              const capture::CapturedSide& new_side) {
  comparison::StackPair pair = bare_pair(planned.found, planned.workspace);
  if (old_side != nullptr) add_notes(planned, *old_side, pair.notes);
  add_notes(planned, new_side, pair.notes);
  const capture::Failure* failure =
      old_side == nullptr ? nullptr : chief_failure(planned, *old_side);
  // That befalls the stack, and is said once.
  if (failure != nullptr &&
      (old_side->plans.empty() || failure->setback.kind == Setback::Kind::lacks_variables)) {
    pair.obstacle = {.log = check::LogRole::old_log, .setback = failure->setback};
    if (std::optional<model::Place>& place = pair.obstacle->setback.place)
      place = place->within(root_module_of(planned.found, old_side->variant.configuration));
    return pair;
  }
  pair.new_side = attempts_of(planned, new_side);
  if (old_side == nullptr) return pair;
  const model::StackName old_name = pair.old_side->name;
  pair.old_side = attempts_of(planned, *old_side);
  pair.old_side->name = old_name;
  compare_set_ups(*old_side, new_side, pair.notes);
  pair.moved_state = move_of_state(*old_side, new_side);
  return pair;
}

std::optional<Setback> bar_to(const Job& job, const repository::Stack& found) {
  if (!found.unavailable.empty()) {
    return capture::unfair_try(
               fmt::format("it reads {}, which git cannot provide here; fetch it first",
                           found.unavailable))
        .setback;
  }
  for (const auto* side : {&found.new_side, &found.old_side}) {
    if (!job.is_mock || !*side || !(*side)->is_unit) continue;
    const std::string module =
        (*side)->unit_source.empty() ? "its module" : root_module_of(found, **side);
    return capture::unfair_try(
               fmt::format("--mock does not run Terragrunt; plan {} instead", module))
        .setback;
  }
  return std::nullopt;
}

}  // namespace tfgd::gate
