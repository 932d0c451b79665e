#pragma once

// What one side of a comparison has of one stack: a run, or one for each scenario.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/setback.h"
#include "model/stack.h"

namespace tfgd::comparison {

using model::Setback;

struct Attempt {
  std::optional<model::Scenario> scenario;  ///< None for a log that a user made.
  std::shared_ptr<const model::Log> log;    ///< May be null only with a setback.
  std::optional<std::size_t> run;           ///< Its index; none if no run has a graph.
  bool is_named = false;                    ///< The user chose the run, so no other run matters.
  std::optional<Setback> setback;
  bool is_required = true;   ///< Whether the verdict is UNKNOWN if it cannot be compared.
  std::size_t last_run = 0;  ///< The index of its last run, graph or no graph.
  std::vector<std::string> passing_cycle;  ///< One that an earlier try of the plan had.

  /// A user's own log is of what is pending.
  [[nodiscard]] model::Scenario planned() const {
    return scenario.value_or(model::Scenario::pending);
  }
};

/// The attempt that a whole log stands for. The log may be null.
Attempt attempt_of(std::shared_ptr<const model::Log> log, std::optional<model::Scenario> scenario);

struct StackSide {
  model::StackName name;  ///< In a folder, completed by the place of its file.
  std::string directory;  ///< Of its root module, if that is known.
  std::vector<Attempt> attempts;
  /// If others in its file have the same label: the number of its run, which then tells it from
  /// them in a report, but never pairs it.
  std::optional<std::size_t> number;

  [[nodiscard]] std::string label() const { return name.label(); }
  /// The label, with the number.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] model::Resources resources() const;
};

/// The earlier runs that the attempt's would supersede, if they did not order its resources
/// differently: with no label, they may as well be other environments of the same module.
std::vector<std::size_t> rivals_of(const Attempt& attempt);

/// The last earlier run that died before its plan graph, if the attempt's may as well be another
/// stack's as its retry.
std::optional<std::size_t> dead_plan_before(const Attempt& attempt);

}  // namespace tfgd::comparison
