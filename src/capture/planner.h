#pragma once

// Plans one stack on one side, in a private copy whose backend is a local one of ours.

#include <map>
#include <string>

#include "capture/stack.h"

namespace tfgd::capture {

/// What a planner is given to work with. All of it outlives the planner.
struct Bench {
  const Stack& stack;
  const Variant& variant;
  Mirror& mirror;
  Path scratch;            ///< Private, and outside the mirror.
  system::Command binary;  ///< It lacks only its directory and arguments.
};

/// Where Terraform is to run, and with what.
struct SetUp {
  system::Command binary;
  TerraformOptions options;
  StateHome home;
};

/// Copies the stack and what it may read to the mirror. Paths in the options then lead to its
/// side's files.
SetUp set_up_copy(const Bench& bench);

class Planner {
 public:
  Planner(const Bench& bench, SetUp set_up);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  [[nodiscard]] Workdir& workdir() { return workdir_; }
  [[nodiscard]] const Backend& backend() const { return backend_; }

  /// For a stack's first side. These three throw a Failure or an Error.
  virtual Footing find_footing();

  /// Initializes a backend of our own. The state must outlive its plans.
  virtual void prepare(const StackState& state);

  /// After prepare(). Plan the scenarios in their order, as the later ones lift `prevent_destroy`.
  virtual Plan plan(model::Scenario scenario);

  /// Whether a plan could tell this copy from one at another path.
  [[nodiscard]] virtual bool asks_where_it_is() const { return workdir_.asks_where_it_is(); }

  /// Notes what the report should know of how the side was planned.
  virtual void describe(CapturedSide& side);

 protected:
  [[nodiscard]] const Bench& bench() const { return bench_; }
  [[nodiscard]] const StateHome& home() const { return home_; }

  /// Runs `plan` with these options. Throws a Failure if it does not succeed.
  virtual void run_plan(Words options, const Path& log);

  virtual void write_state(const std::string& text);

 private:
  Plan plan_once(model::Scenario scenario);
  void link_plugins_for_graph();

  const Bench& bench_;
  StateHome home_;
  Workdir workdir_;
  Backend backend_;
  const StackState* state_ = nullptr;
  std::map<std::string, model::Place> calls_;
  bool has_lifted_guards_ = false;
};

}  // namespace tfgd::capture
