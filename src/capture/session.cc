#include "capture/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "base/text.h"
#include "capture/plugin_caches.h"
#include "capture/ways.h"

namespace tfgd::capture {
namespace {

using model::Scenario;

/// For the releases without a lock file, to most of which every provider is HashiCorp's.
ProviderVersions providers_in(const model::Log& log) {
  ProviderVersions versions;
  for (const model::Run& run : log.runs) {
    for (const auto& [type, version] : run.providers) versions["hashicorp/" + type] = version;
  }
  return versions;
}

/// Takes the copy's place out of the paths in a message.
void hide_place(std::optional<Failure>& failure, const Mirror& mirror) {
  if (!failure) return;
  model::Setback& setback = failure->setback;
  setback.summary = replace_all(setback.summary, mirror.root().native(), "");
  if (setback.place)
    setback.place->file = replace_all(setback.place->file, mirror.root().native(), "");
}

}  // namespace

system::Command Session::command_in(const Path& directory, const Environment& user) const {
  return {.directory = directory,
          .environment = environment_for_terraform(user, scratch()),
          .timeout = settings_.timeout};
}

TerraformOptions Session::with_pipes_saved(TerraformOptions options) const {
  std::size_t count = 0;
  return with_paths(std::move(options), [&](const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_other(path, ignored) && path != "/dev/stdin") return path;
    Path saved = scratch() / fmt::format("option-{}{}", ++count, path.extension().native());
    system::write_private_file(saved, system::read_file(path));
    return saved;
  });
}

Mirror& Session::mirror_of(std::size_t lane) {
  const std::scoped_lock lock(mutex_);
  return mirrors_
      .try_emplace(lane, scratch() / fmt::format("tree-{}", lane), scratch(), tamed_terragrunt_file)
      .first->second;
}

UnitGraph Session::order_of(std::span<const repository::Configuration* const> units,
                            const Path& root, const Environment& user) {
  Mirror& mirror = mirror_of(0);
  mirror.show(*units[0]->files);
  for (const repository::Configuration* unit : units) {
    mirror.copy(unit->directory, false);
    for (const std::string& file : unit->reads.named) mirror.copy(file, true);
  }
  if (!units[0]->root.empty()) mirror.copy_repository(units[0]->root, units[0]->directory);
  return graph_of_units(command_in(mirror.place_of(root), user));
}

void Session::capture(std::span<Stack> stacks, const OnCaptured& on_captured) {
  system::Jobs jobs;
  std::size_t sides = 0;
  for (Stack& stack : stacks) {
    sides += stack.sides.size();
    const Turn turn{&stack, 0, std::make_shared<std::atomic<std::size_t>>(stack.sides.size())};
    jobs.add_last([&, turn](std::size_t lane) { take_turns(turn, lane, jobs, on_captured); });
  }
  progress_.all += sides;
  jobs.run(std::min(settings_.jobs, sides));
  system::throw_if_interrupted();
}

/// Goes on to the next side, at the same path, unless that has been handed to another lane.
void Session::take_turns(Turn turn, std::size_t lane, system::Jobs& jobs,
                         const OnCaptured& on_captured) {
  Stack& stack = *turn.stack;
  for (std::size_t waiting = 1; waiting > 0; ++turn.side) {
    CapturedSide& side = stack.sides[turn.side];
    waiting = stack.sides.size() - turn.side - 1;
    const auto start_next = [&] {
      if (std::exchange(waiting, 0) == 0) return;
      const Turn next{&stack, turn.side + 1, turn.unfinished};
      jobs.add_first([this, next, &jobs, &on_captured](std::size_t its_lane) {
        take_turns(next, its_lane, jobs, on_captured);
      });
    };
    try {
      plan_side(turn, lane, start_next);
    } catch (const Failure& failure) {
      side.failure = failure;
    } catch (const std::exception& error) {
      side.failure = unfair_try(error.what());
    }
    hide_place(side.failure, mirror_of(lane));
    for (Plan& plan : side.plans) hide_place(plan.failure, mirror_of(lane));

    // Without a state to start from, those that are still waiting never start.
    const bool has_state = stack.footing && !stack.footing->states.empty();
    const std::size_t finished = 1 + (has_state ? 0 : std::exchange(waiting, 0));
    report_progress(turn, "done", finished);
    if (turn.unfinished->fetch_sub(finished) == finished && on_captured) on_captured(stack);
  }
}

void Session::plan_side(const Turn& turn, std::size_t lane,
                        const std::function<void()>& start_next) {
  Stack& stack = *turn.stack;
  CapturedSide& side = stack.sides[turn.side];
  report_progress(turn, "init");
  const system::PrivateDirectory place(scratch() / std::to_string(lane));
  Bench bench{stack, side.variant, mirror_of(lane), place.path(),
              command_in({}, side.variant.environment)};
  bench.binary.program = side.variant.binary;
  use_plugin_cache(bench.binary.environment, lane, scratch());

  const std::unique_ptr<Planner> planner = make_planner(bench);
  side.release = planner->workdir().terraform().release();
  side.backend = planner->backend();
  std::shared_ptr<Footing> found =
      stack.footing ? nullptr : std::make_shared<Footing>(planner->find_footing());
  const std::shared_ptr<const Footing> footing = found ? found : stack.footing;
  for (const StackState& state : footing->states) {
    planner->prepare(state);
    planner->describe(side);
    if (found) {
      found->providers = side.providers;
      stack.footing = std::exchange(found, nullptr);
    }
    if (!planner->asks_where_it_is()) start_next();
    plan_scenarios(turn, *planner, state);
  }
  if (found) stack.footing = found;
  planner->describe(side);
}

void Session::plan_scenarios(const Turn& turn, Planner& planner, const StackState& state) {
  CapturedSide& side = turn.stack->sides[turn.side];
  for (const Scenario scenario : turn.stack->scenarios) {
    if (!allows(state.state.kind(), scenario)) continue;
    if (const Plan* pending = side.find(state.workspace, Scenario::pending);
        pending != nullptr && state.state.kind() == StateKind::empty) {
      Plan same = *pending;  // They are one plan.
      same.scenario = scenario;
      side.plans.push_back(std::move(same));
      continue;
    }
    report_progress(turn, name_of(scenario));
    const Plan& plan = side.plans.emplace_back(planner.plan(scenario));
    if (side.providers.empty()) side.providers = providers_in(*plan.log);
    if (plan.failure && (plan.failure->setback.kind == model::Setback::Kind::timed_out ||
                         plan.failure->setback.kind == model::Setback::Kind::lacks_variables)) {
      break;
    }
  }
}

void Session::report_progress(const Turn& turn, std::string_view activity, std::size_t finished) {
  if (!settings_.on_progress) return;
  const std::scoped_lock lock(mutex_);
  progress_.done += finished;
  progress_.activity = fmt::format("{} ({}): {}", turn.stack->label,
                                   turn.stack->sides[turn.side].variant.name, activity);
  settings_.on_progress(progress_);
}

}  // namespace tfgd::capture
