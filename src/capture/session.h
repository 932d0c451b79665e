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
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "capture/terragrunt.h"
#include "system/interrupt.h"
#include "system/janitor.h"
#include "system/jobs.h"

namespace tfgd::capture {

struct Progress {
  std::size_t done = 0;  ///< In sides.
  std::size_t all = 0;
  std::string activity;  ///< "stacks/dns (old): init"
};

struct SessionSettings {
  std::size_t jobs = 1;
  std::optional<std::chrono::seconds> timeout;       ///< For each command.
  std::function<void(const Progress&)> on_progress;  ///< Called by one thread at a time.
};

/// While one exists, a signal makes its calls throw Interrupted.
class Session {
 public:
  using OnCaptured = std::function<void(Stack&)>;

  explicit Session(SessionSettings settings) : settings_(std::move(settings)) {}

  /// Private, and gone with the session.
  [[nodiscard]] const Path& scratch() const { return scratch_.path(); }

  /// For a program that runs outside any stack. It lacks its program and arguments.
  [[nodiscard]] system::Command command_in(const Path& directory, const Environment& user) const;

  /// A pipe, as from `-var-file=<(sops -d x)`, can be read only once, and only by this process.
  [[nodiscard]] TerraformOptions with_pipes_saved(TerraformOptions options) const;

  /// `on_captured` gets each stack as soon as its sides are done, on any thread.
  void capture(std::span<Stack> stacks, const OnCaptured& on_captured = {});

  /// Of all the units below `root`, as one side has them. Throws a Failure or an Error.
  UnitGraph order_of(std::span<const repository::Configuration* const> units, const Path& root,
                     const Environment& user);

 private:
  struct Turn {
    Stack* stack;
    std::size_t side;
    std::shared_ptr<std::atomic<std::size_t>> unfinished;  ///< Of the stack's sides.
  };

  void take_turns(Turn turn, std::size_t lane, system::Jobs& jobs, const OnCaptured& on_captured);
  void plan_side(const Turn& turn, std::size_t lane, const std::function<void()>& start_next);
  void plan_scenarios(const Turn& turn, Planner& planner, const StackState& state);
  Mirror& mirror_of(std::size_t lane);
  void report_progress(const Turn& turn, std::string_view activity, std::size_t finished = 0);

  system::SignalGuard signals_;  // First, so that it outlives the private directory.
  SessionSettings settings_;
  system::PrivateDirectory scratch_;
  system::Janitor janitor_{scratch_.path()};
  std::mutex mutex_;                       ///< Guards all below.
  std::map<std::size_t, Mirror> mirrors_;  ///< By lane.
  Progress progress_;
};

}  // namespace tfgd::capture
