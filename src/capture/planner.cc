#include "capture/planner.h"

#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "capture/log_pipe.h"
#include "capture/module_manifest.h"

namespace tfgd::capture {
namespace {

namespace fs = std::filesystem;
using dialect::Ability;
using model::Scenario;

constexpr int kStatusOfChanges = 2;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

system::Command in_directory(system::Command command, const Path& directory) {
  command.directory = directory;
  return command;
}

/// By the record that `init` leaves, and that `plan` goes by.
bool backend_is_local_at(const Path& data_directory, const Path& path) {
  using Pointer = nlohmann::json::json_pointer;
  auto record = nlohmann::json::parse(system::read_file(data_directory / "terraform.tfstate"));
  return record[Pointer("/backend/type")] == "local" &&
         record[Pointer("/backend/config/path")] == path.native();
}

}  // namespace

Planner::Planner(StackCopy copy, system::Command binary, TerraformOptions options, Path scratch,
                 const ProviderVersions& wanted)
    : copy_(std::move(copy)),
      terraform_(in_directory(std::move(binary), copy_.directory())),
      options_(std::move(options)),
      scratch_(std::move(scratch)) {
  copy_.lift_version_pins(terraform_.release());
  if (!terraform_.has(Ability::locks_providers)) return;

  const Path lock_file = copy_.directory() / kLockFile;
  if (fs::exists(lock_file)) own_lock_file_ = system::read_file(lock_file);
  if (!contains(own_lock_file_, dialect::registry_of(terraform_.release().product))) {
    // With no checksum to hold the cache to, Terraform would download each provider again.
    terraform_.set_variable("TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE", "true");
  }
  const std::string entries =
      missing_lock_entries(own_lock_file_, terraform_.release().product, wanted);
  lock_file_is_extended_ = !entries.empty();
  write_lock_file(own_lock_file_ + entries);
}

void Planner::write_lock_file(const std::string& text) const {
  const Path file = copy_.directory() / kLockFile;
  fs::remove(file);
  if (!text.empty()) system::write_private_file(file, text);
}

void Planner::select_workspace(const std::string& workspace) {
  workspace_ = workspace;
  system::write_private_file(copy_.data_directory() / "environment", workspace);
}

void Planner::initialize(const Words& backend_options) {
  for (bool is_repeat = is_initialized_;; is_repeat = true) {
    Words options = options_.init;
    if (lock_file_is_extended_) std::erase(options, "-lockfile=readonly");
    // -upgrade would fetch the modules again, without their override files. Without a lock file,
    // providers that are not yet installed are upgraded all the same.
    if (is_repeat && std::erase(options, "-upgrade") > 0 && !is_initialized_) write_lock_file("");
    append(options, options_.variables);
    append(options, backend_options);

    const system::Finished finished = terraform_.attempt("init", options);
    const std::size_t pins = copy_.lifted().pins.size();
    if (!finished.succeeded()) record_installed_modules(copy_.directory(), finished.output);
    copy_.adopt_installed_modules();
    copy_.lift_version_pins(terraform_.release());
    if (finished.succeeded()) break;
    if (finished.timed_out) throw failure_of("init", finished);
    if (copy_.lifted().pins.size() > pins) continue;
    // This product's registry, or this side's constraints, may not allow the other side's versions.
    if (!dialect::is_about_provider_versions(finished.errors) ||
        !std::exchange(lock_file_is_extended_, false)) {
      throw failure_of("init", finished);
    }
    write_lock_file(own_lock_entries(own_lock_file_, terraform_.release().product));
  }
  is_initialized_ = true;
}

void Planner::write_state(const std::string& text) const {
  const Path file = scratch_ / "states" / workspace_ / "terraform.tfstate";
  fs::create_directories(file.parent_path());
  fs::remove(file);
  if (!text.empty()) system::write_private_file(file, text);
}

void Planner::prepare(const State& state) {
  state_ = &state;
  write_state(state.text());  // `init` installs the providers that only the state still needs.
  copy_.use_local_backend();
  const Path states = scratch_ / "states";
  const Path path = states / kDefaultWorkspace / "terraform.tfstate";
  initialize({"-backend-config=path=" + path.native(),
              "-backend-config=workspace_dir=" + states.native()});
  if (!backend_is_local_at(copy_.data_directory(), path)) {
    throw Error("its backend could not be overridden, so it is not safe to plan");
  }
  if (!terraform_.has(Ability::graph_finds_plugins)) link_plugins_for_graph();
}

void Planner::link_plugins_for_graph() const {
  const Path plugins = copy_.data_directory() / "plugins";
  if (!fs::is_directory(plugins)) return;
  for (const fs::directory_entry& platform : fs::directory_iterator(plugins)) {
    for (const std::string& directory : values_of(options_.init, "-plugin-dir")) {
      for (const fs::directory_entry& plugin : fs::directory_iterator(directory)) {
        const Path link = platform.path() / plugin.path().filename();
        if (!plugin.is_directory() && !fs::exists(link)) fs::create_symlink(plugin.path(), link);
      }
    }
  }
}

ProviderVersions Planner::providers() const {
  if (!terraform_.has(Ability::locks_providers)) return {};
  const Path lock_file = copy_.directory() / kLockFile;
  return providers_in_lock_file(fs::exists(lock_file) ? system::read_file(lock_file) : "");
}

void Planner::set_up(Scenario scenario) {
  write_state(scenario == Scenario::create    ? ""
              : scenario == Scenario::replace ? state_->tainted()
                                              : state_->text());
  const bool destroys = scenario == Scenario::replace || scenario == Scenario::destroy;
  if (destroys && state_->kind() != StateKind::empty && copy_.lifted().destroy_guards == 0) {
    copy_.lift_destroy_guards(terraform_.release());
  }
}

void Planner::log_plan(Scenario scenario, const Path& log) const {
  Words options = options_.variables;
  append(options, options_.plan);
  if (scenario == Scenario::pending) append(options, options_.pending);
  if (scenario == Scenario::destroy) options.emplace_back("-destroy");
  options.emplace_back("-lock=false");
  if (terraform_.has(Ability::plan_builds_apply)) {
    std::ignore = terraform_.run("plan", options, log);
    return;
  }

  const Path saved = scratch_ / "tfplan";
  fs::remove(saved);
  append(options, {"-detailed-exitcode", "-out=" + saved.native()});
  const system::Finished planned = terraform_.attempt("plan", options, log);
  if (planned.succeeded()) return;
  // A Go program that panics exits with the status that means changes.
  if (planned.timed_out || planned.status != kStatusOfChanges || !fs::exists(saved)) {
    throw failure_of("plan", planned);
  }
  const std::string option = terraform_.has(Ability::graph_has_plan_option) ? "-plan=" : "";
  std::ignore = terraform_.run("graph", {"-type=apply", option + saved.native()}, log);
}

Plan Planner::plan(Scenario scenario, const std::optional<Path>& kept_log) {
  set_up(scenario);
  Plan plan{.scenario = scenario};
  LogPipe pipe(scratch_ / "log", kept_log);
  try {
    log_plan(scenario, pipe.path());
  } catch (const Failure& failure) {
    plan.failure = failure;
  }
  plan.log = std::make_shared<model::Log>(pipe.finish());
  if (!plan.failure && plan.log->runs.empty()) {
    throw Error("`plan` wrote no log; does a wrapper keep TF_LOG or TF_LOG_PATH from it?");
  }
  return plan;
}

}  // namespace tfgd::capture
