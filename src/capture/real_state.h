#pragma once

// The only code that comes near a stack's real state. It reads it, without a lock.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/state.h"
#include "capture/workdir.h"

namespace tfgd::capture {

inline constexpr std::string_view kDefaultWorkspace = "default";

/// Where the user's Terraform keeps what it remembers of a stack.
struct StateHome {
  Path directory;
  Path data_directory;  ///< Its .terraform, or $TF_DATA_DIR.
  /// That of $TF_WORKSPACE, or else the one that is selected there. None stands for them all.
  std::optional<std::string> workspace;

  StateHome(Path stack, const Environment& user);

  /// What its last `init` recorded of the backend; empty if there was none.
  [[nodiscard]] std::string record() const;

  /// Whether it has been initialized with a backend, or has a local state.
  [[nodiscard]] bool is_in_use() const;
};

struct StackState {
  State state;
  std::string workspace;
};

using WorkspaceTest = std::function<bool(const std::string&)>;

/// That of the home's workspace, or else of each that `is_wanted`, less an empty `default` beside
/// others. Throws a Failure or an Error. Leaves the copy without an initialized backend.
std::vector<StackState> read_real_states(const StateHome& home, Workdir& workdir,
                                         const WorkspaceTest& is_wanted);

}  // namespace tfgd::capture
