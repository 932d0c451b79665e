#include "capture/planner.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "capture/log_pipe.h"
#include "dialect/spellings.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using dialect::Ability;
using model::Scenario;

constexpr int kStatusOfChanges = 2;

/// Terraform orders some edges by the iteration of a map, so a cycle can come and go.
constexpr int kMostTries = 8;

/// By the record that `init` leaves, and that `plan` goes by.
bool backend_is_local_at(const Path& data_directory, const Path& path) {
  using Pointer = nlohmann::json::json_pointer;
  auto record = nlohmann::json::parse(system::read_file(data_directory / "terraform.tfstate"));
  return record[Pointer("/backend/type")] == "local" &&
         record[Pointer("/backend/config/path")] == path.native();
}

/// Empty unless an apply or destroy graph has one.
Words cycle_of_applying(const model::Log& log) {
  Words names;
  for (const model::Run& run : log.runs) {
    for (const model::Phase& phase : run.phases) {
      if (!model::is_applying(phase.kind) || phase.build.cycles.empty() || !names.empty()) continue;
      for (const NameId vertex : phase.build.cycles[0]) {
        names.push_back(printable(dialect::without_values(log.names[vertex])));
      }
    }
  }
  return names;
}

}  // namespace

Planner::Planner(const Bench& bench, SetUp set_up)
    : bench_(bench),
      home_(std::move(set_up.home)),
      workdir_(bench.mirror, std::move(set_up.binary), std::move(set_up.options)) {
  const repository::Module root = workdir_.read(workdir_.directory());
  backend_ = backend_of(root, workdir_.options().backend);
  for (auto& [name, value] : backend_.settings) {
    value = replace_all(value, bench.mirror.root().native(), "");
  }
  std::erase_if(workdir_.options().variables, [&](std::string_view option) {
    const std::string name(consume(option, "-var=") ? before(option, "=") : "");
    return std::ranges::count(bench.stack.shared_variables, name) > 0 &&
           !root.has({"variable", name});
  });
  workdir_.choose_providers(
      bench.stack.footing ? bench.stack.footing->providers : ProviderVersions(),
      !bench.variant.configuration.tracks_lock_file);
}

Footing Planner::find_footing() {
  return {read_real_states(home_, workdir_, bench_.stack.takes_workspace)};
}

void Planner::write_state(const std::string& text) {
  const Path file = bench_.scratch / "states" / state_->workspace / "terraform.tfstate";
  fs::create_directories(file.parent_path());
  fs::remove(file);
  if (!text.empty()) system::write_private_file(file, text);
}

void Planner::prepare(const StackState& state) {
  const bool is_ready = state_ != nullptr && state_->workspace == state.workspace;
  state_ = &state;
  if (is_ready) return;
  write_state(
      state.state.text());  // `init` installs the providers that only the state still needs.
  workdir_.select_workspace(state.workspace);
  workdir_.use_local_backend();
  const Path states = bench_.scratch / "states";
  const Path path = states / kDefaultWorkspace / "terraform.tfstate";
  workdir_.initialize({"-backend-config=path=" + path.native(),
                       "-backend-config=workspace_dir=" + states.native()});
  if (!backend_is_local_at(workdir_.data_directory(), path)) {
    throw Error("its backend could not be overridden, so it is not safe to plan");
  }
  if (!workdir_.terraform().has(Ability::graph_finds_plugins)) link_plugins_for_graph();
  calls_ = workdir_.places_of_calls();
}

void Planner::link_plugins_for_graph() {
  const Path plugins = workdir_.data_directory() / "plugins";
  if (!fs::is_directory(plugins)) return;
  for (const fs::directory_entry& platform : fs::directory_iterator(plugins)) {
    for (const std::string& directory : values_of(workdir_.options().init, "-plugin-dir")) {
      for (const fs::directory_entry& plugin : fs::directory_iterator(directory)) {
        const Path link = platform.path() / plugin.path().filename();
        if (!plugin.is_directory() && !fs::exists(link)) fs::create_symlink(plugin.path(), link);
      }
    }
  }
}

void Planner::describe(CapturedSide& side) {
  side.lifted = workdir_.lifted();
  if (ProviderVersions locked = workdir_.providers(); !locked.empty())
    side.providers = std::move(locked);
}

void Planner::run_plan(Words options, const Path& log) {
  const Terraform& terraform = workdir_.terraform();
  if (terraform.has(Ability::plan_builds_apply)) {
    std::ignore = terraform.run("plan", options, log);
    return;
  }
  const Path saved = bench_.scratch / "tfplan";
  fs::remove(saved);
  append(options, {"-detailed-exitcode", "-out=" + saved.native()});
  const system::Finished planned = terraform.attempt("plan", options, log);
  if (planned.succeeded()) return;
  // A Go program that panics exits with the status that means changes.
  if (planned.timed_out || planned.status != kStatusOfChanges || !fs::exists(saved)) {
    throw failure_of("plan", planned);
  }
  const std::string option = terraform.has(Ability::graph_has_plan_option) ? "-plan=" : "";
  std::ignore = terraform.run("graph", {"-type=apply", option + saved.native()}, log);
}

Plan Planner::plan_once(Scenario scenario) {
  Words options = workdir_.options().variables;
  append(options, workdir_.options().plan);
  if (scenario == Scenario::pending) append(options, workdir_.options().pending);
  if (scenario == Scenario::destroy) options.emplace_back("-destroy");
  options.emplace_back("-lock=false");

  const Stack& stack = bench_.stack;
  const std::string& side = bench_.variant.name;
  std::optional<Path> kept;
  if (stack.kept_log) kept = stack.kept_log(side, state_->workspace, scenario);
  Plan plan{state_->workspace, scenario};
  LogPipe pipe(bench_.scratch / "log", kept);
  try {
    run_plan(std::move(options), pipe.path());
  } catch (const Failure& failure) {
    plan.failure = failure;
  }
  plan.log = std::make_shared<model::Log>(pipe.finish());
  if (!plan.failure && plan.log->runs.empty()) {
    throw Error("`plan` wrote no log; does a wrapper keep TF_LOG or TF_LOG_PATH from it?");
  }
  plan.log->path = printable(
      kept ? kept->native() : fmt::format("{} ({}, {})", stack.label, side, name_of(scenario)));
  for (model::Run& run : plan.log->runs) {
    for (const auto& [call, place] : calls_)
      run.resources[plan.log->names.intern(call)].place = place;
  }
  return plan;
}

Plan Planner::plan(Scenario scenario) {
  const State& state = state_->state;
  write_state(scenario == Scenario::create    ? ""
              : scenario == Scenario::replace ? state.tainted()
                                              : state.text());
  if (scenario >= Scenario::replace && !std::exchange(has_lifted_guards_, true)) {
    workdir_.lift_destroy_guards();
  }
  Plan plan = plan_once(scenario);
  const Words cycle = cycle_of_applying(*plan.log);
  for (int tries = 1; tries < kMostTries && !cycle_of_applying(*plan.log).empty(); ++tries) {
    plan = plan_once(scenario);
  }
  if (cycle_of_applying(*plan.log).empty()) plan.passing_cycle = cycle;
  return plan;
}

}  // namespace tfgd::capture
