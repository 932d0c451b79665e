#pragma once

// What a command that plans is asked to do, and what it tells of its progress.

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "capture/session.h"
#include "check/result.h"
#include "comparison/operand.h"
#include "repository/survey.h"

namespace tfgd::gate {

namespace event {

/// An operand in which there is no stack.
struct Skipped {
  std::string operand;
};
/// An entry of the settings that matches no directory.
struct IdleEntry {
  std::string place;
};
struct Ended {
  std::string label;
  std::optional<check::Verdict> verdict;  ///< None of a capture.
  std::size_t done = 0;                   ///< In stacks, whatever their workspaces.
  std::size_t all = 0;
};

}  // namespace event

using Event = std::variant<capture::Progress, event::Skipped, event::IdleEntry, event::Ended>;

struct Job {
  repository::Query query;
  comparison::StackChoice choice;
  /// A path, a name on the PATH, or a version. Without one, a side runs what its files pin.
  std::optional<std::string> old_release;
  std::optional<std::string> new_release;  ///< Also the only one.
  bool is_mock = false;
  Words terraform_options;
  Environment environment = system::inherited_environment();
  std::size_t jobs = 1;
  std::optional<std::chrono::seconds> timeout;  ///< For each command.
  std::optional<Path> kept_logs;
  std::function<void(const Event&)> on_event;  ///< Called by one thread at a time.
};

}  // namespace tfgd::gate
