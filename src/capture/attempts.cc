#include "capture/attempts.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "base/text.h"

namespace tfgd::capture {
namespace {

using comparison::Setback;

std::optional<Setback> setback_in(const CapturedStack& stack, const CapturedSide& side,
                                  model::Scenario scenario) {
  if (stack.footing && !allows(stack.footing->state.kind(), scenario)) {
    const bool is_empty = stack.footing->state.kind() == StateKind::empty;
    return Setback{is_empty ? Setback::Kind::empty_state : Setback::Kind::encrypted_state};
  }
  if (const Plan* plan = side.find(scenario)) {
    return plan->failure ? std::optional(setback_of(*plan->failure)) : std::nullopt;
  }
  if (side.failure) return setback_of(*side.failure);
  return Setback{Setback::Kind::not_tried};
}

/// Annotations need that, wherever the command was typed. Outside a repository it is the label.
std::string path_in_repository(const CapturedStack& stack) {
  for (Path top = stack.directory; top.has_relative_path(); top = top.parent_path()) {
    if (std::error_code ignored; std::filesystem::exists(top / ".git", ignored)) {
      return printable(stack.directory.lexically_relative(top).native());
    }
  }
  return printable(stack.label);
}

}  // namespace

Setback setback_of(const Failure& failure) {
  using enum Failure::Cause;
  const Setback::Kind kind = failure.cause == refused     ? Setback::Kind::failed
                             : failure.cause == timed_out ? Setback::Kind::timed_out
                                                          : Setback::Kind::unreadable;
  Setback setback{kind, failure.command, failure.summary};
  if (!failure.file.empty())
    setback.place = {failure.file, static_cast<std::uint32_t>(failure.line)};
  return setback;
}

model::StackName stack_name_of(const CapturedStack& stack) {
  const bool has_workspace = stack.footing && stack.footing->workspace != kDefaultWorkspace;
  return {.directory = printable(stack.label),
          .workspace = has_workspace ? printable(stack.footing->workspace) : ""};
}

comparison::StackSide attempts_of(const CapturedStack& stack, const CapturedSide& side,
                                  std::span<const model::Scenario> asked) {
  comparison::StackSide made{.name = stack_name_of(stack), .directory = path_in_repository(stack)};
  for (const model::Scenario scenario : scenarios_to_plan(asked)) {
    const Plan* plan = side.find(scenario);
    comparison::Attempt& attempt = made.attempts.emplace_back(
        comparison::attempt_of(plan == nullptr ? nullptr : plan->log, scenario));
    attempt.setback = setback_in(stack, side, scenario);
    attempt.is_required = !asked.empty() || scenario == model::Scenario::pending;
  }
  return made;
}

Path file_stem_of(const CapturedStack& stack) {
  Path stem;
  for (const Path& part : Path(stack.label)) {
    stem /= part == "/" ? "_root" : part == "." ? "_here" : part == ".." ? "_up" : part;
  }
  const std::string workspace = stack_name_of(stack).workspace;
  return workspace.empty() ? stem : stem.concat("@" + workspace);
}

}  // namespace tfgd::capture
