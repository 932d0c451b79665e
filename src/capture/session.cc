#include "capture/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "capture/plugin_caches.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using model::Scenario;

/// A pipe, as from `-var-file=<(sops -d x)`, can be read only once, and only by this process.
TerraformOptions with_pipes_saved(TerraformOptions options, const Path& directory) {
  std::size_t count = 0;
  return with_paths(std::move(options), [&](const Path& path) {
    if (std::error_code ignored; !fs::is_other(path, ignored) && path != "/dev/stdin") return path;
    Path saved = directory / fmt::format("option-{}{}", ++count, path.extension().native());
    system::write_private_file(saved, system::read_file(path));
    return saved;
  });
}

/// A relative path is from the stack, as with `terraform -chdir`, or else from where the user is.
Path locate(const Path& path, const repository::Configuration& side, const Path& stack) {
  for (const Path& start : {side.directory, stack, fs::current_path()}) {
    Path real = fs::weakly_canonical(start / path);
    if (side.files->type_of(real) == fs::file_type::regular) return side.files->source_of(real);
    if (fs::exists(real)) return real;
  }
  return stack / path;
}

TerraformOptions options_for(const TerraformOptions& options, const repository::Configuration& side,
                             const Path& stack) {
  TerraformOptions located =
      with_paths(options, [&](const Path& path) { return locate(path, side, stack); });
  if (options.state_file) {  // As it is now, even if a commit has it.
    const repository::FileView as_they_are;
    located.state_file = locate(*options.state_file, {side.directory, &as_they_are}, stack);
  }
  return located;
}

/// For the releases without a lock file, to most of which every provider is HashiCorp's.
ProviderVersions providers_in(const model::Log& log) {
  ProviderVersions versions;
  for (const model::Run& run : log.runs) {
    for (const auto& [type, version] : run.providers) versions["hashicorp/" + type] = version;
  }
  return versions;
}

/// Takes the copy's place out of the paths in a message.
void hide_place(Failure& failure, const Path& place) {
  const std::string prefix = place / "tree";
  for (std::string* text : {&failure.summary, &failure.file}) {
    for (std::size_t at = 0; (at = text->find(prefix, at)) != std::string::npos;) {
      text->erase(at, prefix.size());
    }
  }
}

}  // namespace

const Plan* CapturedSide::find(Scenario scenario) const {
  const auto found = std::ranges::find(plans, scenario, &Plan::scenario);
  return found == plans.end() ? nullptr : &*found;
}

CapturedStack both_sides_of(const repository::FoundStack& stack, const Path& old_binary,
                            const Path& new_binary) {
  return {.label = stack.label,
          .directory = stack.directory,
          .sides = {{.side = {"old", old_binary, stack.old_side.value()}},
                    {.side = {"new", new_binary, stack.new_side.value()}}},
          .untracked = stack.untracked};
}

bool allows(StateKind state, Scenario scenario) {
  if (scenario == Scenario::replace) return state == StateKind::deployed;
  return scenario != Scenario::destroy || state != StateKind::empty;
}

std::vector<Scenario> scenarios_to_plan(std::span<const Scenario> asked) {
  std::vector all{Scenario::pending, Scenario::create, Scenario::replace, Scenario::destroy};
  std::erase_if(all, [&](Scenario scenario) {
    return !asked.empty() && std::ranges::count(asked, scenario) == 0;
  });
  return all;
}

Session::Session(SessionSettings settings)
    : settings_(std::move(settings)),
      options_(sort_options(settings_.terraform_options, user_environment_)) {
  options_ = with_pipes_saved(std::move(options_), scratch_.path());
}

Path Session::find_binary(const std::optional<std::string>& name) const {
  for (const std::string& candidate : name ? Words{*name} : Words{"terraform", "tofu"}) {
    if (const std::optional<Path> found = system::find_program(candidate, user_environment_))
      return *found;
  }
  throw Error(name ? *name + ": no such program" : "neither terraform nor tofu is on the PATH");
}

dialect::Release Session::release_of(const Path& binary) const {
  try {
    return Terraform({.program = binary,
                      .directory = scratch_.path(),
                      .environment = environment_for_terraform(user_environment_, scratch_.path()),
                      .timeout = settings_.timeout})
        .release();
  } catch (const Failure& failure) {
    throw Error(failure.summary.empty() ? binary.native() + " timed out" : failure.summary);
  }
}

repository::GitBase& Session::git_base(const std::string& reference) {
  base_ =
      std::make_unique<repository::GitBase>(reference, scratch_.path() / "base", user_environment_);
  return *base_;
}

void Session::capture(std::span<CapturedStack> stacks, const OnCaptured& on_captured) {
  system::Jobs jobs;
  std::size_t sides = 0;
  for (std::size_t index = 0; index < stacks.size(); ++index) {
    sides += stacks[index].sides.size();
    const Turn turn{&stacks[index], 0, scratch_.path() / std::to_string(index),
                    std::make_shared<std::atomic<std::size_t>>(stacks[index].sides.size())};
    jobs.add_last([&, turn](std::size_t lane) { take_turn(turn, lane, jobs, on_captured); });
  }
  sides_in_all_ += sides;
  jobs.run(std::min(settings_.jobs, sides));
  system::throw_if_interrupted();
}

void Session::take_turn(const Turn& turn, std::size_t lane, system::Jobs& jobs,
                        const OnCaptured& on_captured) {
  CapturedStack& stack = *turn.stack;
  CapturedSide& side = stack.sides[turn.side];
  std::size_t waiting_sides = stack.sides.size() - turn.side - 1;
  const auto start_next = [&](const Path& place) {
    if (std::exchange(waiting_sides, 0) == 0) return;
    const Turn next{&stack, turn.side + 1, place, turn.unfinished};
    jobs.add_first([this, next, &jobs, &on_captured](std::size_t its_lane) {
      take_turn(next, its_lane, jobs, on_captured);
    });
  };

  try {
    plan_side(turn, lane, [&] { start_next(turn.place.native() + "n"); });
  } catch (const Failure& failure) {
    side.failure = failure;
  } catch (const std::exception& error) {
    side.failure = Failure{.summary = printable(error.what())};
  }
  if (side.failure) hide_place(*side.failure, turn.place);
  if (stack.footing) start_next(turn.place);

  const std::size_t finished = 1 + waiting_sides;  // Those that are still waiting will never start.
  report_progress(turn, "done", finished);
  if (turn.unfinished->fetch_sub(finished) == finished && on_captured) on_captured(stack);
}

void Session::plan_side(const Turn& turn, std::size_t lane,
                        const std::function<void()>& start_others) {
  CapturedStack& stack = *turn.stack;
  CapturedSide& side = stack.sides[turn.side];
  report_progress(turn, "init");
  const system::PrivateDirectory place(turn.place);
  Planner planner = make_planner(turn, lane);
  side.release = planner.terraform().release();

  std::shared_ptr<Footing> found;
  if (!stack.footing) {
    StackState real = read_real_state(home_of(stack), planner);
    found = std::make_shared<Footing>(Footing{std::move(real.state), std::move(real.workspace)});
  }
  const Footing& footing = found ? *found : *stack.footing;
  planner.select_workspace(footing.workspace);
  planner.prepare(footing.state);
  side.providers = planner.providers();
  if (found) {
    found->providers = side.providers;
    stack.footing = found;
  }

  // If a plan could see the difference, the sides take turns at one path.
  if (!planner.copy().asks_where_it_is()) start_others();
  plan_scenarios(turn, planner);
  side.lifted = planner.copy().lifted();
}

Planner Session::make_planner(const Turn& turn, std::size_t lane) const {
  const CapturedStack& stack = *turn.stack;
  const Side& side = stack.sides[turn.side].side;
  const repository::Configuration& configuration = side.configuration;
  const Path data =
      fs::weakly_canonical(StateHome(configuration.directory, user_environment_).data_directory);
  Mirror mirror(turn.place / "tree", *configuration.files, {scratch_.path(), data});

  Environment environment = environment_for_terraform(user_environment_, scratch_.path());
  use_plugin_cache(environment, lane, scratch_.path());
  return {StackCopy(std::move(mirror), configuration.directory),
          {.program = side.binary, .environment = environment, .timeout = settings_.timeout},
          options_for(options_, configuration, stack.directory),
          turn.place,
          stack.footing ? stack.footing->providers : ProviderVersions()};
}

/// A second checkout often has no state, and has never been initialized.
StateHome Session::home_of(const CapturedStack& stack) const {
  const StateHome first(stack.sides.front().side.configuration.directory, user_environment_);
  const StateHome working(stack.directory, user_environment_);
  return first.is_in_use() || !working.is_in_use() ? first : working;
}

void Session::plan_scenarios(const Turn& turn, Planner& planner) {
  const CapturedStack& stack = *turn.stack;
  CapturedSide& side = turn.stack->sides[turn.side];
  const State& state = stack.footing->state;
  for (const Scenario scenario : scenarios_to_plan(settings_.scenarios)) {
    const bool is_forced = scenario == Scenario::destroy && settings_.plans_empty_destroy;
    if (!allows(state.kind(), scenario) && !is_forced) continue;
    if (const Plan* pending = side.find(Scenario::pending);
        scenario == Scenario::create && state.kind() == StateKind::empty && pending != nullptr) {
      side.plans.push_back({scenario, pending->log, pending->failure});  // They are one plan.
      continue;
    }

    report_progress(turn, name_of(scenario));
    std::optional<Path> kept;
    if (settings_.kept_log) kept = settings_.kept_log(stack, side.side, scenario);
    Plan& plan = side.plans.emplace_back(planner.plan(scenario, kept));
    plan.log->path = printable(
        kept ? kept->native()
             : fmt::format("{} ({}, {})", stack.label, side.side.name, name_of(scenario)));
    if (side.providers.empty()) side.providers = providers_in(*plan.log);
    if (!plan.failure) continue;
    hide_place(*plan.failure, turn.place);
    if (plan.failure->cause == Failure::Cause::timed_out) break;
  }
}

void Session::report_progress(const Turn& turn, std::string_view activity, std::size_t finished) {
  if (!settings_.on_progress) return;
  const std::scoped_lock lock(progress_mutex_);
  sides_done_ += finished;
  settings_.on_progress(sides_done_, sides_in_all_,
                        fmt::format("{} ({}): {}", turn.stack->label,
                                    turn.stack->sides[turn.side].side.name, activity));
}

}  // namespace tfgd::capture
