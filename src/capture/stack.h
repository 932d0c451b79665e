#pragma once

// A stack to be planned, on one side or more, and what came of it. All of it is plain data.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capture/backend.h"
#include "capture/real_state.h"
#include "model/log.h"
#include "repository/stack.h"

namespace tfgd::capture {

/// How a side is made ready to plan. ways.cc has the planner of each.
enum class Preparation : std::uint8_t { plain, terragrunt, mock };

/// One side of a stack.
struct Variant {
  std::string name;  ///< "old", "new", or a version.
  Path binary;
  repository::Configuration configuration;
  Preparation preparation = Preparation::plain;
  TerraformOptions options;  ///< With paths as they were written.
  Environment environment;   ///< The user's, with what the settings add.
};

struct Inventions;

/// What all the sides of a stack plan with.
struct Footing {
  std::vector<StackState> states;  ///< One for each workspace.
  ProviderVersions providers;
  std::shared_ptr<const Inventions> inventions;  ///< Null unless the first side was a mock.
};

struct Plan {
  std::string workspace;
  model::Scenario scenario = model::Scenario::pending;
  /// Null if `plan` was not reached. Of a failed plan, it may lack any graph.
  std::shared_ptr<model::Log> log;
  std::optional<Failure> failure;
  Words passing_cycle;  ///< One that an earlier try had, from a vertex back to itself.
};

/// What a mock side made up.
struct Invented {
  Words variables;
  std::vector<model::Place> fallbacks;
};

struct CapturedSide {
  Variant variant;
  std::optional<dialect::Release> release;
  /// Why nothing could be planned. If the first side has one, the others are not tried.
  std::optional<Failure> failure;
  std::vector<Plan> plans;  ///< For each scenario that a state allows, until one times out.
  std::optional<Backend> backend;
  Lifted lifted;
  Invented invented;
  ProviderVersions providers;

  [[nodiscard]] const Plan* find(const std::string& workspace, model::Scenario scenario) const;
};

struct Stack {
  std::string label;
  Path directory;  ///< In the working tree, where the user's Terraform may have left a state.
  std::vector<model::Scenario> scenarios;
  WorkspaceTest takes_workspace;
  /// Where to keep a log, by side, workspace and scenario. Without it, none reaches a disk.
  std::function<Path(const std::string&, const std::string&, model::Scenario)> kept_log;
  /// Variables that other stacks or sides declare. Here they are passed only if declared.
  Words shared_variables;
  repository::MockValues mock_values;

  std::vector<CapturedSide> sides;
  /// Null if the first side failed. If it is given, as from an earlier capture, it is used.
  std::shared_ptr<const Footing> footing;
};

/// Whether a state gives a scenario anything to plan.
bool allows(StateKind state, model::Scenario scenario);

}  // namespace tfgd::capture
