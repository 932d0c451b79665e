#include "cli/commands/pair_logs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/error.h"
#include "cli/commands/capturing.h"
#include "cli/output.h"
#include "report/wording/capture_notes.h"

namespace tfgd::cli {
namespace {

using model::Scenario;

std::string log_name(const capture::Side& side, Scenario scenario) {
  return side.name + (scenario == Scenario::destroy ? "-destroy" : "-plan");
}

bool changes_a_resource(const model::Log& log) {
  const model::Run& run = log.runs[log.choose_run(std::nullopt)];
  if (!run.plan_is_known)
    return std::ranges::any_of(run.phases, model::is_applying, &model::Phase::kind);
  return std::ranges::any_of(run.planned, [](const auto& instance) {
    const model::PlannedAction action = instance.second.action();
    return action != model::PlannedAction::no_op && action != model::PlannedAction::read;
  });
}

void throw_if_failed(const std::optional<capture::Failure>& failure, const capture::Side& side) {
  if (!failure) return;
  std::fputs(failure->errors.c_str(), stderr);
  const std::string why = failure->summary.empty() ? "it timed out" : failure->summary;
  if (failure->command.empty()) throw Error(fmt::format("{}: {}", side.name, why));
  throw Error(fmt::format("{}: '{} {}' failed in a copy of {}: {}", side.name, side.binary.native(),
                          failure->command, side.configuration.directory.native(), why));
}

capture::CapturedStack capture_pair(const Settings& settings) {
  capture::SessionSettings for_session = session_settings(settings);
  for_session.scenarios = {Scenario::pending, Scenario::destroy};
  for_session.plans_empty_destroy = true;
  for_session.kept_log = [&](const auto& /*stack*/, const capture::Side& side, Scenario scenario) {
    return Path(*settings.capture.pair_logs) / (log_name(side, scenario) + ".log");
  };
  capture::Session session(std::move(for_session));
  const Path old_binary = session.find_binary(settings.capture.old_binary);
  const Path new_binary = session.find_binary(settings.capture.new_binary);
  const repository::FoundStack found = stacks_of(settings, session).front();
  if (!found.old_side || !found.new_side) {
    throw Error(fmt::format("{}: no Terraform configuration on one of the sides", found.label));
  }
  capture::CapturedStack stack = capture::both_sides_of(found, old_binary, new_binary);
  session.capture({&stack, 1});
  return stack;
}

}  // namespace

Outcome write_pair_logs(const Settings& settings) {
  const capture::CapturedStack stack = capture_pair(settings);
  Outcome outcome;
  for (const capture::CapturedSide& side : stack.sides) {
    throw_if_failed(side.failure, side.side);
    for (const capture::Plan& plan : side.plans) {
      throw_if_failed(plan.failure, side.side);
      if (changes_a_resource(*plan.log)) outcome.text += log_name(side.side, plan.scenario) + "\n";
    }
  }
  for (const std::string& note : report::notes_on(stack.sides[0], stack.sides[1])) complain(note);
  return outcome;
}

}  // namespace tfgd::cli
