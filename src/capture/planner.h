#pragma once

// Plans one stack with one binary, in a private copy whose backend is a local one of ours.

#include <memory>
#include <optional>
#include <string>

#include "capture/options.h"
#include "capture/providers.h"
#include "capture/stack_copy.h"
#include "capture/state.h"
#include "capture/terraform.h"
#include "model/log.h"
#include "model/stack_name.h"

namespace tfgd::capture {

inline constexpr std::string_view kDefaultWorkspace = "default";

struct Plan {
  model::Scenario scenario = model::Scenario::pending;
  /// Null if `plan` was not reached. Of a failed plan, it may lack any graph.
  std::shared_ptr<model::Log> log;
  std::optional<Failure> failure;
};

class Planner {
 public:
  /// `binary` lacks its directory and arguments. `scratch` is private, and outside the copy.
  /// `wanted` are the providers' versions to take where the lock file leaves a choice.
  Planner(StackCopy copy, system::Command binary, TerraformOptions options, Path scratch,
          const ProviderVersions& wanted);

  [[nodiscard]] const StackCopy& copy() const { return copy_; }
  [[nodiscard]] const Terraform& terraform() const { return terraform_; }
  [[nodiscard]] const TerraformOptions& options() const { return options_; }

  void select_workspace(const std::string& workspace);
  /// Runs `init`, and again if it failed for a reason that can be lifted. Throws a Failure.
  void initialize(const Words& backend_options);
  /// Initializes a backend of our own. `state` must outlive the planner.
  void prepare(const State& state);
  /// Empty for a release without a lock file.
  [[nodiscard]] ProviderVersions providers() const;

  /// After prepare(). Plan the scenarios in their order, as the later ones lift `prevent_destroy`.
  Plan plan(model::Scenario scenario, const std::optional<Path>& kept_log);

 private:
  void write_state(const std::string& text) const;
  void write_lock_file(const std::string& text) const;
  void set_up(model::Scenario scenario);
  void log_plan(model::Scenario scenario, const Path& log) const;
  void link_plugins_for_graph() const;

  StackCopy copy_;
  Terraform terraform_;
  TerraformOptions options_;
  Path scratch_;
  std::string workspace_;
  const State* state_ = nullptr;
  std::string own_lock_file_;
  bool lock_file_is_extended_ = false;
  bool is_initialized_ = false;
};

}  // namespace tfgd::capture
