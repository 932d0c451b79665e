#pragma once

// Plans stacks, each on one side or more, and hands back the logs. A stack's first side reads its
// state and chooses its providers; the others start from those as soon as it has.
//
//     old:  copy, read the state, init ─┬─ pending, create, replace, destroy
//     new:                              └─ copy, init, pending, create, replace, destroy
//
// Nothing is applied, the real state is neither written nor locked, and no file of the user's
// changes.

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "capture/real_state.h"
#include "repository/stacks.h"
#include "system/interrupt.h"
#include "system/janitor.h"
#include "system/jobs.h"

namespace tfgd::capture {

struct Side {
  std::string name;  ///< "old", "new", or a version.
  Path binary;
  repository::Configuration configuration;
};

/// What all the sides of a stack plan with.
struct Footing {
  State state;
  std::string workspace;
  ProviderVersions providers;
};

struct CapturedSide {
  Side side;
  std::optional<dialect::Release> release;
  /// Why nothing could be planned. If the first side has one, the others are not tried.
  std::optional<Failure> failure;
  std::vector<Plan> plans;  ///< One for each scenario that the state allows, until one times out.
  Lifted lifted;
  ProviderVersions providers;

  [[nodiscard]] const Plan* find(model::Scenario scenario) const;
};

/// Filled in by Session::capture().
struct CapturedStack {
  std::string label;
  Path directory;  ///< In the working tree.
  std::vector<CapturedSide> sides;
  /// Null if the first side failed. If it is given, as from an earlier capture, it is used.
  std::shared_ptr<const Footing> footing;
  std::vector<std::string> untracked;  ///< As in repository::FoundStack.
};

/// Ready to be captured. The stack must have both sides.
CapturedStack both_sides_of(const repository::FoundStack& stack, const Path& old_binary,
                            const Path& new_binary);

/// Whether a state gives a scenario anything to plan.
bool allows(StateKind state, model::Scenario scenario);

/// Those that were asked for, or else all, in the order in which they are planned.
std::vector<model::Scenario> scenarios_to_plan(std::span<const model::Scenario> asked);

struct SessionSettings {
  Words terraform_options;
  std::vector<model::Scenario> scenarios;  ///< Empty for all.
  bool plans_empty_destroy = false;
  std::size_t jobs = 1;
  std::optional<std::chrono::seconds> timeout;  ///< For each command.
  /// Where to keep a log. If this is not set, none reaches a disk.
  std::function<Path(const CapturedStack&, const Side&, model::Scenario)> kept_log;
  /// Told, by one thread at a time, how many sides are done, of how many, and what is starting.
  std::function<void(std::size_t, std::size_t, std::string_view)> on_progress;
};

/// While one exists, a signal makes its calls throw Interrupted.
class Session {
 public:
  using OnCaptured = std::function<void(CapturedStack&)>;

  /// Throws if an option is refused.
  explicit Session(SessionSettings settings);

  /// `name` is a path, or is looked for on the PATH. Without one: terraform, or else tofu.
  [[nodiscard]] Path find_binary(const std::optional<std::string>& name) const;
  [[nodiscard]] dialect::Release release_of(const Path& binary) const;
  /// Lives as long as the session.
  repository::GitBase& git_base(const std::string& reference);

  /// `on_captured` gets each stack as soon as its sides are done, on any thread.
  void capture(std::span<CapturedStack> stacks, const OnCaptured& on_captured = {});

 private:
  struct Turn {
    CapturedStack* stack;
    std::size_t side;
    Path place;                                            ///< Of its private directory.
    std::shared_ptr<std::atomic<std::size_t>> unfinished;  ///< Of the stack's sides.
  };

  void take_turn(const Turn& turn, std::size_t lane, system::Jobs& jobs,
                 const OnCaptured& on_captured);
  void plan_side(const Turn& turn, std::size_t lane, const std::function<void()>& start_others);
  [[nodiscard]] Planner make_planner(const Turn& turn, std::size_t lane) const;
  [[nodiscard]] StateHome home_of(const CapturedStack& stack) const;
  void plan_scenarios(const Turn& turn, Planner& planner);
  void report_progress(const Turn& turn, std::string_view activity, std::size_t finished = 0);

  system::SignalGuard signals_;  // First, so that it outlives the private directory.
  SessionSettings settings_;
  Environment user_environment_ = system::inherited_environment();
  TerraformOptions options_;
  system::PrivateDirectory scratch_;
  system::Janitor janitor_{scratch_.path()};
  std::unique_ptr<repository::GitBase> base_;

  std::mutex progress_mutex_;
  std::size_t sides_done_ = 0;
  std::size_t sides_in_all_ = 0;
};

}  // namespace tfgd::capture
